package io.diflo.msgs.recording.table;

import java.util.List;
import java.util.regex.Pattern;

/** How tables spell numbers. Java's own parser would also take "1f", "1d" and "0x1p3". */
public final class Cells {
  private static final int MAX_EXPONENT_DIGITS = 3;
  private static final Pattern INFINITY = Pattern.compile("(?i)[-+]?inf(?:inity)?");
  private static final Pattern NAN = Pattern.compile("(?i)[-+]?nan");

  private Cells() {}

  /**
   * Whether it is written in digits, with a decimal point or a decimal comma. A regular expression
   * would take longer than all the rest of reading a cell.
   */
  static boolean isNumber(String cell) {
    int start = afterOneOf("-+−", cell, 0);
    int mark = afterDigits(cell, start);
    int fraction = afterOneOf(".,", cell, mark);
    int end = afterDigits(cell, fraction);
    boolean hasDigits = mark > start || end > fraction;
    return hasDigits && (end == cell.length() || endsInExponent(cell, end));
  }

  private static boolean endsInExponent(String cell, int from) {
    int sign = afterOneOf("eE", cell, from);
    int digits = afterOneOf("-+", cell, sign);
    int count = cell.length() - digits;
    return sign > from
        && count >= 1
        && count <= MAX_EXPONENT_DIGITS
        && afterDigits(cell, digits) == cell.length();
  }

  private static int afterOneOf(String characters, String cell, int at) {
    return at < cell.length() && characters.indexOf(cell.charAt(at)) >= 0 ? at + 1 : at;
  }

  private static int afterDigits(String cell, int from) {
    int at = from;
    while (at < cell.length() && cell.charAt(at) >= '0' && cell.charAt(at) <= '9') {
      at++;
    }
    return at;
  }

  static boolean isNonFinite(String cell) {
    return NAN.matcher(cell).matches() || INFINITY.matcher(cell).matches();
  }

  /** The number of cells up to the last that is not empty. */
  static int width(List<String> cells) {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }

  /** A number as Java spells it. */
  static String plain(String number) {
    return number.replace(',', '.').replace('−', '-');
  }

  /** NaN for text, which is neither a number nor an empty cell. */
  public static double value(String cell) {
    if (isNumber(cell)) {
      return Double.parseDouble(plain(cell));
    }
    if (INFINITY.matcher(cell).matches()) {
      return cell.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    return Double.NaN;
  }
}
