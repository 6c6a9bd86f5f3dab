package io.diflo.console;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** The shapes in which commands print their results. */
public final class Text {
  private Text() {}

  /** Keeps a name from a user's file on one line, and from driving the terminal. */
  public static String printable(String text) {
    return text.replaceAll("\\p{Cc}+", " ");
  }

  /** To two significant digits, or to a whole number where that has more. */
  public static String significant(double value) {
    if (!Double.isFinite(value) || Math.abs(value) >= 1e6) {
      return String.format(Locale.ROOT, "%.1e", value);
    }
    int digits = Math.max(2, Long.toString(Math.round(Math.abs(value))).length());
    return BigDecimal.valueOf(value)
        .round(new MathContext(digits))
        .stripTrailingZeros()
        .toPlainString();
  }

  /** A record as JSON, with its components in snake case. */
  public static String json(Record value) {
    try {
      return new ObjectMapper()
          .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .writerWithDefaultPrettyPrinter()
          .writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Aligned columns: the first {@code textColumns} to the left, the numbers to the right. */
  public static String table(int textColumns, List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    StringBuilder table = new StringBuilder();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        String cell = printable(row.get(i));
        String padding = " ".repeat(widths[i] - cell.length());
        line.append(i < textColumns ? cell + padding : padding + cell).append("  ");
      }
      table.append(line.toString().stripTrailing()).append('\n');
    }
    return table.toString().stripTrailing();
  }
}
