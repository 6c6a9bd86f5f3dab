package io.diflo.calibration;

import io.diflo.calibration.Statistic.Pooling;
import io.diflo.calibration.Statistic.Smoothing;
import java.util.Arrays;
import java.util.stream.Stream;

/** Computes a {@link Statistic} as scores come. It starts from no evidence, and so from zero. */
public final class RunningStatistic {
  private static final double CLIP_DEVIATIONS = 4;

  private final Statistic statistic;
  private final double baseline;
  private RunningMedian[] medians = {};
  private double[] smoothed = {};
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
    if (statistic.pooling() == Pooling.MEAN_OF_CHANNELS) {
      start(1);
      values[0] = pooled(statistic, scores) - baseline;
      smooth();
      values[0] = Math.max(0, smoothed[0]);
      return values;
    }
    float[] raw = scores.of(statistic.score());
    start(raw.length);
    for (int c = 0; c < raw.length; c++) {
      values[c] = term(statistic.smoothing(), raw[c]);
    }
    smooth();
    for (int c = 0; c < raw.length; c++) {
      values[c] = Math.abs(smoothed[c]);
    }
    return values;
  }

  /** One that goes on from here by itself. */
  RunningStatistic copy() {
    var copy = new RunningStatistic(statistic, baseline);
    copy.medians = Stream.of(medians).map(RunningMedian::copy).toArray(RunningMedian[]::new);
    copy.smoothed = smoothed.clone();
    copy.values = values.clone();
    return copy;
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
      smoothed = new double[width];
      medians = new RunningMedian[statistic.smoothing() == Smoothing.MEDIAN ? width : 0];
      Arrays.setAll(medians, c -> new RunningMedian(statistic.ticks()));
    }
  }

  /** Takes the terms in {@code values} into the medians, or else into the moving averages. */
  private void smooth() {
    double gain = 2.0 / (statistic.ticks() + 1);
    for (int c = 0; c < values.length; c++) {
      smoothed[c] =
          medians.length > 0
              ? medians[c].add(values[c])
              : smoothed[c] + gain * (values[c] - smoothed[c]);
    }
  }
}
