package io.diflo.model.config;

import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** The settings that are measured from recordings when {@code robot.yaml} leaves them out. */
final class Defaults {
  private static final List<Double> ROUND_RATES_HZ = List.of(50.0, 25.0, 20.0, 10.0, 5.0, 2.0, 1.0);
  private static final double USEFUL_RATE_HZ = 10;
  private static final double JITTER = 1.05;
  private static final int HISTORY_TICKS = 3;
  private static final double HORIZON_SECONDS = 1;
  private static final double HORIZONS_PER_RECORDING = 5;
  private static final double MIN_TIMEOUT_SECONDS = 0.25;
  private static final double INTERVALS_PER_TIMEOUT = 5;

  private Defaults() {}

  /** The slowest channel's rate, though one slow channel may not pull fast ones below 10 Hz. */
  static double rateHz(Collection<SignalProfile> channels) {
    DoubleSummaryStatistics rates =
        channels.stream().mapToDouble(c -> 1 / c.intervalSeconds()).summaryStatistics();
    double most = JITTER * Math.max(rates.getMin(), Math.min(rates.getMax(), USEFUL_RATE_HZ));
    return ROUND_RATES_HZ.stream().filter(rate -> rate <= most).findFirst().orElse(1.0);
  }

  static double historySeconds(double rateHz) {
    return HISTORY_TICKS / rateHz;
  }

  static double horizonSeconds(double rateHz, double recordingSeconds) {
    double seconds = Math.min(HORIZON_SECONDS, recordingSeconds / HORIZONS_PER_RECORDING);
    return Math.max(1, Math.floor(seconds * rateHz)) / rateHz;
  }

  static double timeoutSeconds(SignalProfile channel) {
    return timeoutSeconds(channel.intervalSeconds());
  }

  /** A control may have been published just once. */
  static double controlTimeoutSeconds(double intervalSeconds) {
    return Double.isFinite(intervalSeconds) ? timeoutSeconds(intervalSeconds) : MIN_TIMEOUT_SECONDS;
  }

  private static double timeoutSeconds(double intervalSeconds) {
    double seconds = Math.rint(INTERVALS_PER_TIMEOUT * intervalSeconds * 100) / 100;
    return Math.max(MIN_TIMEOUT_SECONDS, seconds);
  }
}
