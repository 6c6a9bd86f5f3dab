package io.diflo.msgs.recording.table;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The units that a time column can count in. */
public enum TimeScale {
  SECONDS("1", "s", "secs?|seconds?"),
  MILLISECONDS("1e-3", "ms", "msecs?|millis|milliseconds?"),
  MICROSECONDS("1e-6", "us", "[µμ]s|usecs?|micros|microseconds?"),
  NANOSECONDS("1e-9", "ns", "nsecs?|nanos|nanosecs?|nanoseconds?"),
  /** As a spreadsheet stores a date. A header never states it: there a "d" is seldom a day. */
  DAYS("86400", "d", "days?");

  private final BigDecimal seconds;
  private final String symbol;
  private final Pattern spellings;

  TimeScale(String seconds, String symbol, String words) {
    this.seconds = new BigDecimal(seconds);
    this.symbol = symbol;
    this.spellings = Pattern.compile("(?i)[(\\[]?(?:" + symbol + "|" + words + ")[)\\]]?");
  }

  /** The unit that a user means by a word such as {@code ms}. */
  public static Optional<TimeScale> parse(String word) {
    return Stream.of(values()).filter(unit -> unit.spellings.matcher(word).matches()).findFirst();
  }

  /** The unit that a word in a table, such as {@code ms} or {@code [s]}, stands for. */
  static Optional<TimeScale> named(String word) {
    return parse(word).filter(unit -> unit != DAYS);
  }

  public String symbol() {
    return symbol;
  }

  BigDecimal toSeconds(BigDecimal count) {
    return count.multiply(seconds);
  }

  BigDecimal toNanos(BigDecimal count) {
    return toSeconds(count).movePointRight(9).setScale(0, RoundingMode.HALF_EVEN);
  }
}
