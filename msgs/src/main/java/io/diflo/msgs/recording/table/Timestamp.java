package io.diflo.msgs.recording.table;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A time cell, read exactly: a double would blur today's epoch by 200 ns.
 *
 * @param count seconds for a date or a clock time; otherwise in the column's unit
 * @param isClock whether it was a date or a clock time
 */
record Timestamp(BigDecimal count, boolean isClock) {
  private static final int MAX_CHARACTERS = 64;

  /** ISO 8601 and its everyday forms. Without a zone it is UTC, which has no summer time. */
  private static final Pattern CLOCK =
      Pattern.compile(
          """
          (?:(?<year>\\d{4})[-/](?<month>\\d\\d?)[-/](?<day>\\d\\d?)[T\\x20])?
          (?<hour>\\d\\d?):(?<minute>\\d\\d):(?<second>\\d\\d)(?:[.,](?<fraction>\\d++))?
          \\x20?(?:Z|UTC|(?<offset>[+-]\\d\\d(?::?\\d\\d)?))?
          """,
          Pattern.COMMENTS);

  static Optional<Timestamp> parse(String cell) {
    if (cell.length() > MAX_CHARACTERS) {
      return Optional.empty();
    }
    if (Cells.isNumber(cell)) {
      return Optional.of(new Timestamp(new BigDecimal(Cells.plain(cell)), false));
    }
    Matcher parts = CLOCK.matcher(cell);
    try {
      return parts.matches() ? Optional.of(new Timestamp(seconds(parts), true)) : Optional.empty();
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  private static BigDecimal seconds(Matcher parts) {
    String offset = parts.group("offset");
    OffsetDateTime time =
        OffsetDateTime.of(
            part(parts, "year", 1970),
            part(parts, "month", 1),
            part(parts, "day", 1),
            part(parts, "hour", 0),
            part(parts, "minute", 0),
            part(parts, "second", 0),
            0,
            offset == null ? ZoneOffset.UTC : ZoneOffset.of(offset));
    String fraction = parts.group("fraction");
    return BigDecimal.valueOf(time.toEpochSecond())
        .add(fraction == null ? BigDecimal.ZERO : new BigDecimal("0." + fraction));
  }

  private static int part(Matcher parts, String name, int otherwise) {
    String digits = parts.group(name);
    return digits == null ? otherwise : Integer.parseInt(digits);
  }
}
