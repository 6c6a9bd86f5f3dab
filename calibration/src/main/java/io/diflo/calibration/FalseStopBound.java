package io.diflo.calibration;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/**
 * What a calibration guarantees: a new block of normal running, exchangeable with the calibration
 * blocks, holds a false stop with probability at most {@code alpha}.
 */
public record FalseStopBound(int blocks, double blockSeconds, double alpha) {
  /** Looser than this, a bound says nothing. */
  static final double MAX_ALPHA = 0.5;

  private static final double SECONDS_PER_HOUR = 3600;

  /** The expected number of blocks an hour that hold a false stop, at most. */
  public double falseStopsPerHour() {
    return alpha * SECONDS_PER_HOUR / blockSeconds;
  }

  static double alphaFor(double falseStopsPerHour, double blockSeconds) {
    return falseStopsPerHour * blockSeconds / SECONDS_PER_HOUR;
  }

  /** The promise as a sentence. */
  public String inWords() {
    return "%s of calibration promises at most %s false stops an hour, or one in %s"
        .formatted(
            duration(blocks * blockSeconds),
            rate(falseStopsPerHour()),
            duration(blockSeconds / alpha));
  }

  /** Two digits, rounded up, so that the words never promise more than the numbers. */
  public static String rate(double perHour) {
    return BigDecimal.valueOf(perHour)
        .round(new MathContext(9))
        .round(new MathContext(2, RoundingMode.UP))
        .stripTrailingZeros()
        .toPlainString();
  }

  static String duration(double seconds) {
    if (seconds < 120) {
      return String.format(Locale.ROOT, seconds < 10 ? "%.1f s" : "%.0f s", seconds);
    }
    return seconds < 2 * SECONDS_PER_HOUR
        ? String.format(Locale.ROOT, "%.0f min", seconds / 60)
        : String.format(Locale.ROOT, "%.1f h", seconds / SECONDS_PER_HOUR);
  }
}
