package io.diflo.msgs.recording.table;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The units that a time column can count in. */
enum TimeScale {
  SECONDS(9, "s|secs?|seconds?"),
  MILLISECONDS(6, "ms|msecs?|millis|milliseconds?"),
  MICROSECONDS(3, "[uµμ]s|usecs?|micros|microseconds?"),
  NANOSECONDS(0, "ns|nsecs?|nanos|nanoseconds?");

  private final int digitsToNanos;
  private final Pattern spellings;

  TimeScale(int digitsToNanos, String spellings) {
    this.digitsToNanos = digitsToNanos;
    this.spellings = Pattern.compile("(?i)[(\\[]?(?:" + spellings + ")[)\\]]?");
  }

  /** The unit that a word such as {@code ms} or {@code [s]} stands for. */
  static Optional<TimeScale> named(String word) {
    return Stream.of(values()).filter(unit -> unit.spellings.matcher(word).matches()).findFirst();
  }

  BigDecimal toNanos(BigDecimal count) {
    return count.movePointRight(digitsToNanos).setScale(0, RoundingMode.HALF_EVEN);
  }

  double toSeconds(BigDecimal count) {
    return count.movePointRight(digitsToNanos - 9).doubleValue();
  }
}
