package io.diflo.paper.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.model.flow.Solver;
import io.diflo.paper.Fixtures;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SamplerTest {
  private static final double SIGMA = 0.5;
  private static final List<float[]> CONDITIONS = Collections.nCopies(3_000, new float[1]);

  private final TrainedFlow flow = new Fixtures.Gaussian(1, 4, SIGMA).flow();
  private final Sampler sampler = new Sampler(new Solver(Solver.Method.RK4, 10), true);

  private double mean(Readout readout, int column) {
    return Arrays.stream(Problem.column(flow.read(readout, CONDITIONS, 1), column))
        .average()
        .orElseThrow();
  }

  /** How far a path of the exact flow is from the origin at time t, for a start at 1. */
  private static double scale(double t) {
    return Math.hypot(t * SIGMA, 1 - t);
  }

  @Test
  void theMeanSurpriseOfSamplesIsTheirEntropy() {
    double entropy = 4 * Math.log(SIGMA * Math.sqrt(2 * Math.PI * Math.E));
    assertThat(mean(sampler.negativeLogLikelihood(), 0)).isCloseTo(entropy, within(0.15));
  }

  @Test
  void theScoreFollowsThePredictionAndIsThatOfTheExactPath() {
    double bend =
        IntStream.rangeClosed(1, 10)
            .mapToDouble(i -> 1 + (SIGMA - 1) * i / 10 - scale(i / 10.0))
            .sum();
    double meanStart = Math.sqrt(2 / Math.PI);
    assertThat(mean(sampler.scored(), 4)).isCloseTo(bend * meanStart, within(0.02));
    assertThat(mean(sampler.scoreAndSpeed(), 0)).isEqualTo(mean(sampler.scored(), 4));
    assertThat(mean(sampler.scoreAndSpeed(), 1))
        .isCloseTo((1 + SIGMA - 2 * scale(0.8)) * meanStart, within(0.02));
  }

  @Test
  void aSolveFromZeroIgnoresTheNoise() {
    var rows =
        flow.read(new Sampler(sampler.solver(), false).scored(), CONDITIONS.subList(0, 2), 1);
    assertThat(rows).allSatisfy(row -> assertThat(row).containsExactly(new float[5], within(0f)));
  }
}
