package io.diflo.model.window;

import io.diflo.model.signal.Series;
import io.diflo.model.signal.Stretch;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;

/**
 * Gives each channel's training values the mean 0 and a range 2 wide. Nothing is ever clamped to
 * that range: what lies outside it is exactly what should be caught.
 */
public record Scaling(List<Range> ranges) {
  /** A channel's value is {@code center + radius · scaled}. */
  public record Range(double center, double radius) {
    /** Below this share of its size, a channel's spread is rounding and not a signal. */
    private static final double ROUNDING = 1e-6;

    static Range of(DoubleSummaryStatistics seen) {
      double center = seen.getAverage();
      double radius = seen.getMax() / 2 - seen.getMin() / 2;
      // A constant channel is measured against its own size, so that its last bit is no alarm.
      boolean constant = radius <= ROUNDING * Math.max(ROUNDING, Math.abs(center));
      return new Range(center, constant ? Math.max(1, Math.abs(center)) : radius);
    }
  }

  public Scaling {
    ranges = List.copyOf(ranges);
  }

  public static Scaling of(List<Series> runs) {
    List<Stretch> stretches = runs.stream().flatMap(run -> run.stretches().stream()).toList();
    List<DoubleSummaryStatistics> seen =
        Stream.generate(DoubleSummaryStatistics::new).limit(stretches.get(0).channels()).toList();
    for (Stretch stretch : stretches) {
      for (int tick = 0; tick < stretch.size(); tick++) {
        for (int c = 0; c < seen.size(); c++) {
          seen.get(c).accept(stretch.value(tick, c));
        }
      }
    }
    return new Scaling(seen.stream().map(Range::of).toList());
  }

  public double[] apply(double[] values) {
    double[] scaled = new double[values.length];
    for (int c = 0; c < values.length; c++) {
      scaled[c] = apply(values[c], c);
    }
    return scaled;
  }

  double apply(double value, int channel) {
    Range range = ranges.get(channel);
    return (value - range.center()) / range.radius();
  }
}
