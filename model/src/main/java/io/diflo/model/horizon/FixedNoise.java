package io.diflo.model.horizon;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.NormalDistribution;

/**
 * The x₀ that a model samples from. Each dimension takes evenly spaced quantiles of N(0, 1),
 * ordered as some real forecast errors are. A small field hardly mixes its dimensions, so
 * independent noise would give futures that jump from one point of the horizon to the next.
 */
final class FixedNoise {
  private FixedNoise() {}

  /** One row for each of {@code errors}. The dimensions past theirs are zero. */
  static float[][] orderedAs(List<float[]> errors, int dimensions) {
    var gaussian = new NormalDistribution();
    int count = errors.size();
    double[] quantiles =
        IntStream.range(0, count)
            .mapToDouble(rank -> gaussian.inverseCumulativeProbability((rank + 0.5) / count))
            .toArray();
    float[][] noise = new float[count][dimensions];
    for (int d = 0; d < errors.get(0).length; d++) {
      int dimension = d;
      List<Integer> ascending =
          IntStream.range(0, count)
              .boxed()
              .sorted(Comparator.comparingDouble(k -> errors.get(k)[dimension]))
              .toList();
      for (int rank = 0; rank < count; rank++) {
        noise[ascending.get(rank)][d] = (float) quantiles[rank];
      }
    }
    return noise;
  }
}
