package io.diflo.calibration;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A statistic, and the level above which it stops the robot.
 *
 * @param baseline the usual mean over channels, from which a pooled statistic counts; otherwise 0
 * @param limits one, or one for each channel
 * @param margin the factor by which the limits lie above the conformal threshold, at least 1
 */
public record Threshold(Statistic statistic, double baseline, List<Double> limits, double margin) {
  public Threshold {
    limits = List.copyOf(limits);
    if (limits.isEmpty() || !limits.stream().allMatch(l -> l > 0 && Double.isFinite(l))) {
      throw new IllegalArgumentException("limits must be positive and finite");
    }
    if (!(margin >= 1)) {
      throw new IllegalArgumentException("a margin must be at least 1");
    }
  }

  /** The statistic that this threshold limits, before its first tick. */
  RunningStatistic start() {
    return new RunningStatistic(statistic, baseline);
  }

  /** With each limit at least a margin above its channel's peak. */
  Threshold above(double[] peaks) {
    List<Double> raised =
        IntStream.range(0, peaks.length)
            .mapToObj(c -> Math.max(limits.get(c), margin * peaks[c]))
            .toList();
    return new Threshold(statistic, baseline, raised, margin);
  }

  /** The conformal threshold itself. */
  public Threshold withoutMargin() {
    return new Threshold(statistic, baseline, limits.stream().map(l -> l / margin).toList(), 1);
  }
}
