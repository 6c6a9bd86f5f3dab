package io.diflo.cli.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses which horizons get bands, where a solve for each would cost too much time or room. */
final class BandChoice {
  private BandChoice() {}

  /**
   * {@code horizons}, at most {@code limit} of them with bands: half as near as can be to the
   * moments that a reader will look at, and the rest spread evenly. One made during a stop gets
   * none, since the bands are calibrated on normal runs.
   */
  static List<Horizon> of(List<Horizon> horizons, List<Double> momentSeconds, int limit) {
    List<Integer> trusted =
        IntStream.range(0, horizons.size()).filter(i -> horizons.get(i).trusted()).boxed().toList();
    List<Integer> nearest =
        trusted.stream()
            .sorted(Comparator.comparingDouble(i -> secondsAway(horizons.get(i), momentSeconds)))
            .limit(momentSeconds.isEmpty() ? 0 : limit / 2)
            .toList();
    List<Integer> others = trusted.stream().filter(i -> !nearest.contains(i)).toList();
    List<Horizon> chosen = new ArrayList<>(horizons);
    for (List<Integer> indices : List.of(nearest, evenly(others, limit - nearest.size()))) {
      indices.forEach(i -> chosen.set(i, horizons.get(i).withBands()));
    }
    return List.copyOf(chosen);
  }

  private static double secondsAway(Horizon horizon, List<Double> momentSeconds) {
    return momentSeconds.stream().mapToDouble(t -> Math.abs(t - horizon.seconds())).min().orElse(0);
  }

  private static List<Integer> evenly(List<Integer> indices, int limit) {
    int count = Math.min(limit, indices.size());
    return IntStream.range(0, count)
        .mapToObj(n -> indices.get(n * indices.size() / count))
        .toList();
  }
}
