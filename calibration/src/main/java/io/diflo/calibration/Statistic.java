package io.diflo.calibration;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A score, smoothed over time so that it can be held against a limit. Single scores are too noisy
 * to stop on, and each kind of fault shows best at its own time scale.
 *
 * @param ticks the span of the smoothing; odd for a median
 */
public record Statistic(Score score, Smoothing smoothing, int ticks, Pooling pooling) {
  /** How a score is smoothed. Means are exponential moving averages. */
  public enum Smoothing {
    MEDIAN,
    MEAN,
    /** Residuals are clipped first, so that one jolt cannot fill a long average. */
    CLIPPED_MEAN,
    /** The mean of the clipped residuals' sizes, which a sensor's small bias hardly moves. */
    CLIPPED_MAGNITUDE
  }

  /** How the channels' residuals are joined. */
  public enum Pooling {
    /** Each has a limit of its own, in either direction. */
    EACH_CHANNEL,
    /** Their mean has an upper limit. It sees a small change that many channels share. */
    MEAN_OF_CHANNELS
  }

  /** A median or a mean of fewer would follow a single score. */
  private static final int MIN_TICKS = 3;

  private static final double IMPACT_SECONDS = 0.06;
  private static final double JOLT_SECONDS = 0.1;
  private static final double SHORT_SECONDS = 0.5;
  private static final double MEDIUM_SECONDS = 2;
  private static final double SLOW_MEDIAN_SECONDS = 4;
  private static final double LONG_SECONDS = 8;

  private static final double LEAST_CHANNEL_DEVIATIONS = 0.5;
  private static final double LEAST_POOLED_DEVIATIONS = 0.05;

  public Statistic {
    if (ticks < 1 || (smoothing == Smoothing.MEDIAN && ticks % 2 == 0)) {
      throw new IllegalArgumentException("a span must be positive, and odd for a median");
    }
  }

  /**
   * The statistics that diflo watches, of those {@code scores} that a model gives. One that never
   * fills cannot be calibrated, so the long spans shrink to fit {@code typicalRunTicks}.
   */
  public static List<Statistic> defaults(Set<Score> scores, double rateHz, int typicalRunTicks) {
    var spans = new Spans(rateHz, typicalRunTicks);
    Pooling each = Pooling.EACH_CHANNEL;
    Pooling all = Pooling.MEAN_OF_CHANNELS;
    return Stream.of(
            // A place far from the training data, at once; and a slightly odd one, if it lasts.
            spans.median(Score.S_DOT, JOLT_SECONDS),
            spans.median(Score.S_DOT, SLOW_MEDIAN_SECONDS),
            // A contact or a collision.
            spans.mean(Score.FORECAST, Smoothing.MEAN, IMPACT_SECONDS, each),
            // One wrong sensor; and a body that has changed, as with a load or a worn part.
            spans.mean(Score.RELATION, Smoothing.CLIPPED_MEAN, SHORT_SECONDS, each),
            spans.mean(Score.RELATION, Smoothing.CLIPPED_MAGNITUDE, LONG_SECONDS, all),
            // An error that a controller can no longer take back.
            spans.mean(Score.LEVEL, Smoothing.CLIPPED_MEAN, MEDIUM_SECONDS, each),
            // A commotion on all channels; and another ground, or an unbalanced rotor.
            spans.mean(Score.ROUGHNESS, Smoothing.CLIPPED_MEAN, MEDIUM_SECONDS, all),
            spans.mean(Score.CONDITIONAL_ROUGHNESS, Smoothing.CLIPPED_MAGNITUDE, LONG_SECONDS, all))
        .filter(statistic -> scores.contains(statistic.score))
        .toList();
  }

  /** Less than this is no sign of a fault, however quiet the normal runs were. */
  double leastLimit() {
    if (score == Score.S_DOT) {
      return Float.MIN_NORMAL;
    }
    return pooling == Pooling.EACH_CHANNEL ? LEAST_CHANNEL_DEVIATIONS : LEAST_POOLED_DEVIATIONS;
  }

  private record Spans(double rateHz, int runTicks) {
    Statistic median(Score score, double seconds) {
      int ticks = ticks(seconds, runTicks / 2) | 1;
      return new Statistic(score, Smoothing.MEDIAN, ticks, Pooling.EACH_CHANNEL);
    }

    Statistic mean(Score score, Smoothing smoothing, double seconds, Pooling pooling) {
      return new Statistic(score, smoothing, ticks(seconds, runTicks), pooling);
    }

    private int ticks(double seconds, int most) {
      return Math.max(MIN_TICKS, Math.min(most, (int) Math.round(seconds * rateHz)));
    }
  }
}
