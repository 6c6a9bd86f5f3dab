package io.diflo.paper.diffpath;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.paper.Fixtures;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DiffPathTest {
  @Test
  void theStatisticsAreThoseOfDdimInversionUnderTheCosineSchedule() {
    // DDIM as diffusion models write it, for data from N(0, 1), whose best ε is x·√(1 − ᾱ).
    IntToDoubleFunction signal =
        k ->
            Math.cos((k / 10.0 + 0.009) / 1.008 * Math.PI / 2)
                / Math.cos(0.008 / 1.008 * Math.PI / 2);
    IntToDoubleFunction noise = k -> Math.sqrt(1 - Math.pow(signal.applyAsDouble(k), 2));
    double x = 0.8;
    double last = 0;
    double[] expected = new double[6];
    for (int k = 0; k < 10; k++) {
      double epsilon = x * noise.applyAsDouble(k);
      for (int power = 1; power <= 3; power++) {
        expected[power - 1] += Math.pow(epsilon, power);
        expected[power + 2] += k == 0 ? 0 : Math.pow(10 * (epsilon - last), power);
      }
      double clean = (x - noise.applyAsDouble(k) * epsilon) / signal.applyAsDouble(k);
      x = signal.applyAsDouble(k + 1) * clean + noise.applyAsDouble(k + 1) * epsilon;
      last = epsilon;
    }

    float[] found =
        new Fixtures.Gaussian(1, 1, 1)
            .flow()
            .read(DiffPath::statistics, List.of(new float[] {0.8f}), 0)
            .get(0);

    assertThat(IntStream.range(0, 6).mapToDouble(i -> found[i]).toArray())
        .containsExactly(expected, within(1e-3));
  }

  @Test
  void aMixtureFindsTwoClustersWithTheirDensities() {
    var random = new SplittableRandom(5);
    List<double[]> points = new ArrayList<>();
    for (int i = 0; i < 1_000; i++) {
      double along = 0.3 * random.nextGaussian();
      points.add(new double[] {(i < 500 ? -1 : 1) + along, along + 0.1 * random.nextGaussian()});
    }
    GaussianMixture mixture = GaussianMixture.fittedTo(points, 2);
    double peak = Math.log(0.5 / (2 * Math.PI * 0.3 * 0.1));

    assertThat(mixture.logDensity(new double[] {1, 0})).isCloseTo(peak, within(0.15));
    assertThat(mixture.logDensity(new double[] {-1, 0.2})).isCloseTo(peak - 2, within(0.4));
  }

  @Test
  void aKernelOnOnePointIsTheStandardNormal() {
    assertThat(GaussianMixture.kernelsAt(List.of(new double[] {1})).logDensity(new double[] {101}))
        .isCloseTo(-5_000 - Math.log(2 * Math.PI) / 2, within(1e-9));
  }
}
