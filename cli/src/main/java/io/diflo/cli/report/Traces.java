package io.diflo.cli.report;

import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.Scaling;
import io.diflo.node.monitor.ScoredWindow;
import io.diflo.node.output.GroundPaths;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A timeline as columns of short numbers, for the charts.
 *
 * @param slotSeconds how much time a merged point stands for, or 0 if none is merged
 * @param gaps the indices of the points that follow a gap
 * @param channels in the order of the model's channels, or none in an outline
 * @param paths of a mobile base, and none in an outline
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
    List<Channel> channels,
    Optional<PathTraces> paths) {

  private static final int STEPS_PER_RADIUS = 20_000;

  /** Upwards, so that a risk above 1 is never drawn at 1. */
  private static final MathContext FOUR_DIGITS = new MathContext(4, RoundingMode.UP);

  /**
   * One channel's values, each written as a whole number of {@code step}s.
   *
   * @param low counted from {@code center}
   * @param spread from each point's least value to its greatest
   * @param horizons the value observed, counted from {@code center}, then the changes predicted
   * @param bands for each horizon its lower and then its upper edge, counted from the prediction,
   *     or nothing
   */
  record Channel(
      double center,
      double step,
      long[] low,
      long[] spread,
      List<long[]> horizons,
      List<long[]> bands) {}

  /** Solves for the bands, and so needs the forecaster open. */
  static Traces of(FeatureLayout layout, Timeline timeline) {
    List<Point> points = timeline.points().items();
    List<Horizon> horizons = timeline.horizons();
    return of(
        timeline.points(),
        horizons,
        IntStream.range(0, layout.channelCount())
            .mapToObj(c -> channel(layout, c, points, horizons))
            .toList(),
        GroundPaths.of(layout).flatMap(ground -> PathTraces.of(ground, points, horizons)));
  }

  /** The risk and the score alone. */
  static Traces outlineOf(Timeline timeline) {
    return of(timeline.outline(), List.of(), List.of(), Optional.empty());
  }

  private static Traces of(
      Thinned<Point> thinned,
      List<Horizon> horizons,
      List<Channel> channels,
      Optional<PathTraces> paths) {
    List<Point> points = thinned.items();
    return new Traces(
        thinned.slotSeconds(),
        points.stream().mapToDouble(point -> brief(point.seconds())).toArray(),
        points.stream().mapToDouble(point -> roundedUp(point.score())).toArray(),
        points.stream().mapToDouble(point -> roundedUp(point.risk())).toArray(),
        IntStream.range(1, points.size()).filter(i -> points.get(i).afterGap()).toArray(),
        horizons.stream().map(horizon -> brief(horizon.seconds())).toList(),
        horizons.stream().map(Horizon::trusted).toList(),
        channels,
        paths);
  }

  private static Channel channel(
      FeatureLayout layout, int c, List<Point> points, List<Horizon> horizons) {
    Scaling.Range range = layout.scaling().ranges().get(c);
    double step = range.radius() / STEPS_PER_RADIUS;
    List<Integer> predicted = IntStream.of(layout.predictedIndices()).boxed().toList();
    int column = predicted.indexOf(c);
    List<Horizon> own = column < 0 ? List.of() : horizons;
    int[] targets =
        IntStream.iterate(column, t -> t < layout.targets(), t -> t + predicted.size()).toArray();
    return new Channel(
        range.center(),
        step,
        points.stream().mapToLong(p -> Math.round((p.low()[c] - range.center()) / step)).toArray(),
        points.stream().mapToLong(p -> Math.round((p.high()[c] - p.low()[c]) / step)).toArray(),
        own.stream().map(h -> prediction(h.reading(), c, targets, range.center(), step)).toList(),
        own.stream().map(h -> band(h, targets, step)).toList());
  }

  private static long[] prediction(
      ScoredWindow reading, int c, int[] targets, double center, double step) {
    double start = reading.observed()[c];
    return DoubleStream.concat(
            DoubleStream.of(start - center),
            IntStream.of(targets).mapToDouble(t -> reading.horizon()[t] - start))
        .mapToLong(value -> Math.round(value / step))
        .toArray();
  }

  private static long[] band(Horizon horizon, int[] targets, double step) {
    double[] predicted = horizon.reading().horizon();
    return horizon.distribution().stream()
        .flatMap(band -> Stream.of(band.low(), band.high()))
        .flatMapToDouble(edge -> IntStream.of(targets).mapToDouble(t -> edge[t] - predicted[t]))
        .mapToLong(value -> Math.round(value / step))
        .toArray();
  }

  static double brief(double seconds) {
    return Math.round(seconds * 1e3) / 1e3;
  }

  private static double roundedUp(double value) {
    return BigDecimal.valueOf(value).round(FOUR_DIGITS).doubleValue();
  }
}
