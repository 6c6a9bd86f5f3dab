package io.diflo.msgs.recording.table;

import java.util.List;
import java.util.regex.Pattern;

/** How tables spell numbers. Java's own parser would also take "1f", "1d" and "0x1p3". */
public final class Cells {
  private static final Pattern NUMBER =
      Pattern.compile("[-+−]?(?:\\d++(?:[.,]\\d*+)?|[.,]\\d++)(?:[eE][-+]?\\d{1,3})?");
  private static final Pattern INFINITY = Pattern.compile("(?i)[-+]?inf(?:inity)?");
  private static final Pattern NAN = Pattern.compile("(?i)[-+]?nan");

  private Cells() {}

  /** Whether it is written in digits, with a decimal point or a decimal comma. */
  static boolean isNumber(String cell) {
    return NUMBER.matcher(cell).matches();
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
