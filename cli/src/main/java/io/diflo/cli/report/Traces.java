package io.diflo.cli.report;

import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.Scaling;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A timeline as columns of short numbers, for the charts.
 *
 * @param slotSeconds how much time a merged point stands for, or 0 if none is merged
 * @param gaps the indices of the points that follow a gap
 * @param channels in the order of the model's channels, or none in an outline
 */
@SuppressWarnings("ArrayRecordComponent")
record Traces(
    double slotSeconds,
    double[] time,
    double[] score,
    double[] risk,
    int[] gaps,
    List<Double> horizonTime,
    List<Boolean> horizonTrusted,
    List<Channel> channels) {

  private static final int STEPS_PER_RADIUS = 20_000;

  /** Upwards, so that a risk above 1 is never drawn at 1. */
  private static final MathContext FOUR_DIGITS = new MathContext(4, RoundingMode.UP);

  /**
   * One channel's values, each written as a whole number of {@code step}s.
   *
   * @param low counted from {@code center}
   * @param spread from each point's least value to its greatest
   * @param horizons the value observed, counted from {@code center}, then the changes predicted
   */
  record Channel(double center, double step, long[] low, long[] spread, List<long[]> horizons) {}

  static Traces of(FeatureLayout layout, Timeline timeline) {
    List<Point> points = timeline.points().items();
    List<Timeline.Horizon> horizons = timeline.horizons();
    return of(
        timeline.points(),
        horizons,
        IntStream.range(0, layout.channelCount())
            .mapToObj(c -> channel(layout, c, points, horizons))
            .toList());
  }

  /** The risk and the score alone. */
  static Traces outlineOf(Timeline timeline) {
    return of(timeline.outline(), List.of(), List.of());
  }

  private static Traces of(
      Thinned<Point> thinned, List<Timeline.Horizon> horizons, List<Channel> channels) {
    List<Point> points = thinned.items();
    return new Traces(
        thinned.slotSeconds(),
        points.stream().mapToDouble(point -> brief(point.seconds())).toArray(),
        points.stream().mapToDouble(point -> roundedUp(point.score())).toArray(),
        points.stream().mapToDouble(point -> roundedUp(point.risk())).toArray(),
        IntStream.range(1, points.size()).filter(i -> points.get(i).afterGap()).toArray(),
        horizons.stream().map(horizon -> brief(horizon.seconds())).toList(),
        horizons.stream().map(Timeline.Horizon::trusted).toList(),
        channels);
  }

  private static Channel channel(
      FeatureLayout layout, int c, List<Point> points, List<Timeline.Horizon> horizons) {
    Scaling.Range range = layout.scaling().ranges().get(c);
    double step = range.radius() / STEPS_PER_RADIUS;
    List<Integer> predicted = IntStream.of(layout.predictedIndices()).boxed().toList();
    int column = predicted.indexOf(c);
    List<long[]> paths =
        horizons.stream()
            .filter(horizon -> column >= 0)
            .map(
                horizon -> {
                  double start = horizon.observed()[c];
                  long[] path = new long[1 + layout.windowSpec().leadTicks().size()];
                  path[0] = Math.round((start - range.center()) / step);
                  for (int lead = 1; lead < path.length; lead++) {
                    double value = horizon.values()[(lead - 1) * predicted.size() + column];
                    path[lead] = Math.round((value - start) / step);
                  }
                  return path;
                })
            .toList();
    return new Channel(
        range.center(),
        step,
        points.stream().mapToLong(p -> Math.round((p.low()[c] - range.center()) / step)).toArray(),
        points.stream().mapToLong(p -> Math.round((p.high()[c] - p.low()[c]) / step)).toArray(),
        paths);
  }

  static double brief(double seconds) {
    return Math.round(seconds * 1e3) / 1e3;
  }

  private static double roundedUp(double value) {
    return BigDecimal.valueOf(value).round(FOUR_DIGITS).doubleValue();
  }
}
