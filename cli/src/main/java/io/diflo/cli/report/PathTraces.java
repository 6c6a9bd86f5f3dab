package io.diflo.cli.report;

import io.diflo.node.output.GroundPaths;
import io.diflo.node.output.GroundPaths.Position;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A base's paths from above, as pairs of x and y in whole millimetres.
 *
 * @param origin the first position, since a map's coordinates can be long numbers
 * @param driven for each point a pair counted from {@code origin}, or nothing if it has no pose
 * @param predicted for each horizon its paths: the prediction and then any samples. A path's first
 *     pair is counted from {@code origin}, and the others from the first
 */
record PathTraces(Position origin, List<long[]> driven, List<List<long[]>> predicted) {
  /** Enough to show the spread. All of them would outweigh the bands. */
  static final int SAMPLES = 6;

  private static final double MILLIMETRES_PER_METRE = 1000;

  /** Empty if no point has a pose. */
  static Optional<PathTraces> of(GroundPaths ground, List<Point> points, List<Horizon> horizons) {
    return points.stream()
        .flatMap(point -> point.position().stream())
        .findFirst()
        .map(
            origin ->
                new PathTraces(
                    origin,
                    points.stream()
                        .map(point -> pairs(origin, point.position().stream().toList()))
                        .toList(),
                    horizons.stream().map(horizon -> paths(ground, origin, horizon)).toList()));
  }

  private static List<long[]> paths(GroundPaths ground, Position origin, Horizon horizon) {
    Stream<double[]> samples =
        horizon.distribution().stream().flatMap(all -> all.samples().stream().limit(SAMPLES));
    return Stream.concat(Stream.of(horizon.reading().horizon()), samples)
        .map(values -> pairs(origin, ground.path(horizon.stampNanos(), horizon.reading(), values)))
        .toList();
  }

  private static long[] pairs(Position origin, List<Position> path) {
    long[] pairs = new long[2 * path.size()];
    for (int i = 0; i < path.size(); i++) {
      Position from = i == 0 ? origin : path.get(0);
      pairs[2 * i] = Math.round(MILLIMETRES_PER_METRE * (path.get(i).xMetres() - from.xMetres()));
      pairs[2 * i + 1] =
          Math.round(MILLIMETRES_PER_METRE * (path.get(i).yMetres() - from.yMetres()));
    }
    return pairs;
  }
}
