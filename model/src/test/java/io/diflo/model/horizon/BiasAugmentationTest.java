package io.diflo.model.horizon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.model.algebra.Matrices;
import io.diflo.model.algebra.Moments;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BiasAugmentationTest {
  /** Two channels that always agree but for a bias of ±0.1, in runs that cover the same ground. */
  private static final List<List<float[]>> RUNS = List.of(run(0.1f), run(-0.1f));

  private static List<float[]> run(float bias) {
    return IntStream.rangeClosed(-50, 50)
        .mapToObj(i -> new float[] {i / 50f + bias, i / 50f - bias})
        .toList();
  }

  private static Moments drawn(BiasAugmentation drift, List<List<float[]>> runs) {
    var offsets = drift.among(runs);
    var random = new SplittableRandom(1);
    return Moments.of(
        Stream.generate(() -> Matrices.floats(offsets.apply(random))).limit(5000).toList());
  }

  @Test
  void movesWindowsOnlyWhereTheRunsDiffer() {
    Moments offsets = drawn(new BiasAugmentation(1, 0), RUNS);
    double half = Math.sqrt(0.5);

    assertThat(offsets.deviationAlong(new double[] {half, -half})).isCloseTo(0.2, within(0.01));
    assertThat(offsets.deviationAlong(new double[] {half, half})).isCloseTo(0, within(1e-6));
  }

  @Test
  void aSingleRunShowsNoDrift() {
    assertThat(
            drawn(new BiasAugmentation(1, 1), RUNS.subList(0, 1))
                .deviationAlong(new double[] {1, 0}))
        .isCloseTo(0, within(1e-6));
  }
}
