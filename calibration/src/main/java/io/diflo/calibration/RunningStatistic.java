package io.diflo.calibration;

import io.diflo.calibration.Statistic.Pooling;
import io.diflo.calibration.Statistic.Smoothing;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;

/** Computes a {@link Statistic} as scores come. It starts from no evidence, and so from zero. */
public final class RunningStatistic {
  private static final double CLIP_DEVIATIONS = 4;

  private final Statistic statistic;
  private final double baseline;
  private DoubleUnaryOperator[] smoothers = {};
  private double[] values = {};

  /** {@code baseline} is as in a {@link Threshold}. */
  public RunningStatistic(Statistic statistic, double baseline) {
    this.statistic = statistic;
    this.baseline = baseline;
  }

  /**
   * The statistic after these scores: one value, or one for each channel, and none negative. The
   * next call reuses the array.
   */
  public double[] add(Scores scores) {
    float[] raw = scores.of(statistic.score());
    if (statistic.pooling() == Pooling.MEAN_OF_CHANNELS) {
      start(1);
      values[0] = Math.max(0, smoothers[0].applyAsDouble(pooled(statistic, scores) - baseline));
    } else {
      start(raw.length);
      for (int c = 0; c < raw.length; c++) {
        values[c] = Math.abs(smoothers[c].applyAsDouble(term(statistic.smoothing(), raw[c])));
      }
    }
    return values;
  }

  /** The mean over channels of what one window adds to {@code statistic}. */
  static double pooled(Statistic statistic, Scores scores) {
    float[] raw = scores.of(statistic.score());
    double sum = 0;
    for (float value : raw) {
      sum += term(statistic.smoothing(), value);
    }
    return sum / raw.length;
  }

  private static double term(Smoothing smoothing, double score) {
    return switch (smoothing) {
      case MEDIAN, MEAN -> score;
      case CLIPPED_MEAN -> Math.max(-CLIP_DEVIATIONS, Math.min(CLIP_DEVIATIONS, score));
      case CLIPPED_MAGNITUDE -> Math.min(CLIP_DEVIATIONS, Math.abs(score));
    };
  }

  private void start(int width) {
    if (values.length == 0) {
      values = new double[width];
      smoothers = Stream.generate(this::smoother).limit(width).toArray(DoubleUnaryOperator[]::new);
    }
  }

  private DoubleUnaryOperator smoother() {
    return statistic.smoothing() == Smoothing.MEDIAN
        ? new RunningMedian(statistic.ticks())::add
        : new RunningMean(statistic.ticks())::add;
  }

  private static final class RunningMean {
    private final double gain;
    private double mean;

    RunningMean(int spanTicks) {
      gain = 2.0 / (spanTicks + 1);
    }

    double add(double value) {
      mean += gain * (value - mean);
      return mean;
    }
  }
}
