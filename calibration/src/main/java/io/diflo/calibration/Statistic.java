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
public record Statistic(ScoreKind score, Smoothing smoothing, int ticks, Pooling pooling) {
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

  public Statistic {
    if (ticks < 1 || (smoothing == Smoothing.MEDIAN && ticks % 2 == 0)) {
      throw new IllegalArgumentException("a span must be positive, and odd for a median");
    }
  }

  /**
   * The statistics that diflo watches, of those {@code scores} that a model gives. One that never
   * fills cannot be calibrated, so the long spans shrink to fit {@code typicalRunTicks}.
   */
  public static List<Statistic> defaults(
      Set<ScoreKind> scores, double rateHz, int typicalRunTicks) {
    var spans = new Spans(rateHz, typicalRunTicks);
    Pooling each = Pooling.EACH_CHANNEL;
    Pooling all = Pooling.MEAN_OF_CHANNELS;
    return Stream.of(
            // A place far from the training data, at once; and a slightly odd one, if it lasts.
            spans.median(ScoreKind.S_DOT, JOLT_SECONDS),
            spans.median(ScoreKind.S_DOT, SLOW_MEDIAN_SECONDS),
            // A contact or a collision.
            spans.mean(ScoreKind.FORECAST, Smoothing.MEAN, IMPACT_SECONDS, each),
            // A push that lasts.
            spans.mean(ScoreKind.FORECAST, Smoothing.CLIPPED_MEAN, SHORT_SECONDS, each),
            // One wrong sensor; and a body that has changed, as with a load or a worn part.
            spans.mean(ScoreKind.RELATION, Smoothing.CLIPPED_MEAN, SHORT_SECONDS, each),
            spans.mean(ScoreKind.RELATION, Smoothing.CLIPPED_MAGNITUDE, LONG_SECONDS, all),
            // An error that a controller can no longer take back.
            spans.mean(ScoreKind.LEVEL, Smoothing.CLIPPED_MEAN, MEDIUM_SECONDS, each),
            // A commotion on all channels; and a slighter one that lasts.
            spans.mean(ScoreKind.ROUGHNESS, Smoothing.CLIPPED_MEAN, MEDIUM_SECONDS, all),
            spans.mean(ScoreKind.ROUGHNESS, Smoothing.CLIPPED_MEAN, LONG_SECONDS, all),
            // Another ground, or an unbalanced rotor.
            spans.mean(
                ScoreKind.CONDITIONAL_ROUGHNESS, Smoothing.CLIPPED_MAGNITUDE, MEDIUM_SECONDS, all))
        .filter(statistic -> scores.contains(statistic.score))
        .toList();
  }

  /**
   * Further statistics that tell an outlier from a rare manoeuvre, and stop nothing: a jolt that
   * the other channels do not explain, or that leaves the channel's range far behind.
   */
  static List<Statistic> forOutliersAlone(Set<ScoreKind> scores, double rateHz) {
    var spans = new Spans(rateHz, Integer.MAX_VALUE);
    return Stream.of(ScoreKind.RELATION, ScoreKind.LEVEL)
        .filter(scores::contains)
        .map(score -> spans.mean(score, Smoothing.MEAN, IMPACT_SECONDS, Pooling.EACH_CHANNEL))
        .toList();
  }

  /** Whether it has one value for each channel, and so names one. */
  public boolean isOfEachChannel() {
    return score != ScoreKind.S_DOT && pooling == Pooling.EACH_CHANNEL;
  }

  private record Spans(double rateHz, int runTicks) {
    Statistic median(ScoreKind score, double seconds) {
      int ticks = ticks(seconds, runTicks / 2) | 1;
      return new Statistic(score, Smoothing.MEDIAN, ticks, Pooling.EACH_CHANNEL);
    }

    Statistic mean(ScoreKind score, Smoothing smoothing, double seconds, Pooling pooling) {
      return new Statistic(score, smoothing, ticks(seconds, runTicks), pooling);
    }

    private int ticks(double seconds, int most) {
      return Math.max(MIN_TICKS, Math.min(most, (int) Math.round(seconds * rateHz)));
    }
  }
}
