package io.diflo.msgs.recording.table;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A time cell, read exactly: a double would blur today's epoch by 200 ns.
 *
 * @param count in seconds if the cell has a unit, and otherwise in the column's unit
 * @param dayFirstCount the same, except that a date such as 01/02/2024 is read as day/month
 * @param hasUnit whether it is a date, a clock time or a duration, and not a plain number
 * @param wrapCount the count at which such a clock starts again from zero, or 0 if it never does
 */
record Timestamp(BigDecimal count, BigDecimal dayFirstCount, boolean hasUnit, long wrapCount) {
  private static final int MAX_CHARACTERS = 64;
  private static final long SECONDS_PER_HOUR = 3600;
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long COUNTS_IN_32_BITS = 1L << 32;

  /** A step across a wrap is short. Time that falls from further below the top has restarted. */
  private static final double MAX_WRAP_STEP_SHARE = 0.001;

  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");

  /** MATLAB's {@code 0.02 sec}. */
  private static final Pattern DURATION = Pattern.compile("(\\S+?) ?(\\p{L}++)");

  /** ISO 8601 and its everyday forms. Without a zone it is UTC, which has no summer time. */
  private static final Pattern CLOCK =
      Pattern.compile(
          """
          (?: (?<left>\\d{1,4}) (?<mark>[-/.\\x20]) (?<middle>\\d\\d?|[a-z]{3}) \\k<mark> (?<right>\\d{1,4})
              [T_,\\x20]++
            | (?<days>\\d{1,4}) \\x20days?\\x20 )?
          (?<high>\\d{1,4}) : (?<mid>[0-5]\\d) (?: :(?<low>[0-5]\\d) )? (?: [.,](?<fraction>\\d++) )?
          \\h?(?<half>[AP]M)? \\x20?(?:Z|UTC|(?<offset>[+-]\\d\\d(?::?\\d\\d)?))?
          """,
          Pattern.COMMENTS | Pattern.CASE_INSENSITIVE);

  static Optional<Timestamp> parse(String cell) {
    if (cell.length() > MAX_CHARACTERS) {
      return Optional.empty();
    }
    if (Cells.isNumber(cell)) {
      BigDecimal count = new BigDecimal(Cells.plain(cell));
      boolean fits32Bits = Math.abs(count.doubleValue()) < COUNTS_IN_32_BITS;
      return Optional.of(new Timestamp(count, count, false, fits32Bits ? COUNTS_IN_32_BITS : 0));
    }
    Matcher clock = CLOCK.matcher(cell);
    try {
      return clock.matches() ? clock(clock) : duration(cell);
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  static Timestamp ofSeconds(BigDecimal seconds) {
    return new Timestamp(seconds, seconds, true, 0);
  }

  /** Whether its day and its month could be swapped. */
  boolean isAmbiguous() {
    return count.compareTo(dayFirstCount) != 0;
  }

  /**
   * The time since the row before, across a wrap. Over midnight, the order of day and month is the
   * one that gives the shorter step.
   */
  BigDecimal stepFrom(Timestamp previous) {
    BigDecimal step = count.subtract(previous.count);
    BigDecimal dayFirstStep = dayFirstCount.subtract(previous.dayFirstCount);
    if (dayFirstStep.abs().compareTo(step.abs()) < 0) {
      return dayFirstStep;
    }
    double wrappedStep = step.doubleValue() + wrapCount;
    boolean wraps = wrappedStep > 0 && wrappedStep < MAX_WRAP_STEP_SHARE * wrapCount;
    return wraps ? step.add(BigDecimal.valueOf(wrapCount)) : step;
  }

  private static Optional<Timestamp> duration(String cell) {
    Matcher parts = DURATION.matcher(cell);
    if (!parts.matches() || !Cells.isNumber(parts.group(1))) {
      return Optional.empty();
    }
    BigDecimal count = new BigDecimal(Cells.plain(parts.group(1)));
    return TimeScale.named(parts.group(2)).map(unit -> ofSeconds(unit.toSeconds(count)));
  }

  private static Optional<Timestamp> clock(Matcher parts) {
    boolean dated = parts.group("left") != null;
    BigDecimal fraction =
        parts.group("fraction") == null
            ? BigDecimal.ZERO
            : new BigDecimal("0." + parts.group("fraction"));
    if (!dated && parts.group("low") == null) {
      // A spreadsheet shows 10:11:00.5 as 11:00.5. A bare 11:00 may be hours or minutes.
      BigDecimal seconds = plus(fraction, 60 * number(parts, "high") + number(parts, "mid"));
      return Optional.of(new Timestamp(seconds, seconds, true, SECONDS_PER_HOUR))
          .filter(time -> parts.group("fraction") != null);
    }
    BigDecimal time = plus(fraction, secondsOfDay(parts));
    if (!dated) {
      BigDecimal seconds = plus(time, SECONDS_PER_DAY * number(parts, "days"));
      return Optional.of(new Timestamp(seconds, seconds, true, SECONDS_PER_DAY));
    }
    return Optional.of(
        new Timestamp(
            plus(time, SECONDS_PER_DAY * date(parts, false).toEpochDay()),
            plus(time, SECONDS_PER_DAY * date(parts, true).toEpochDay()),
            true,
            0));
  }

  private static long secondsOfDay(Matcher parts) {
    long hour = number(parts, "high");
    if (parts.group("half") != null) {
      hour = hour % 12 + (parts.group("half").equalsIgnoreCase("PM") ? 12 : 0);
    }
    String offset = parts.group("offset");
    return SECONDS_PER_HOUR * hour
        + 60 * number(parts, "mid")
        + number(parts, "low")
        - (offset == null ? 0 : ZoneOffset.of(offset).getTotalSeconds());
  }

  private static LocalDate date(Matcher parts, boolean preferDayFirst) {
    int left = (int) number(parts, "left");
    int right = (int) number(parts, "right");
    int namedMonth = MONTHS.indexOf(parts.group("middle").toLowerCase(Locale.ROOT)) + 1;
    boolean numbered = Character.isDigit(parts.group("middle").charAt(0));
    int middle = numbered ? (int) number(parts, "middle") : namedMonth;
    if (parts.group("left").length() == 4) {
      return LocalDate.of(left, middle, right);
    }
    int year = right < 100 ? 2000 + right : right;
    boolean dayFirst =
        !numbered
            || parts.group("mark").equals(".")
            || left > 12
            || (preferDayFirst && middle <= 12);
    return dayFirst ? LocalDate.of(year, middle, left) : LocalDate.of(year, left, middle);
  }

  private static BigDecimal plus(BigDecimal seconds, long more) {
    return seconds.add(BigDecimal.valueOf(more));
  }

  private static long number(Matcher parts, String name) {
    String digits = parts.group(name);
    return digits == null ? 0 : Long.parseLong(digits);
  }
}
