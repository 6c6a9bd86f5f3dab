package io.diflo.model.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BandCalibrationTest {
  private static final int SAMPLES = 16;

  private final Random random = new Random(1);

  /**
   * Two targets whose samples agree in their order, and whose truth is skewed and twice as wide.
   */
  private FlowSamples window(double width) {
    float[] ends = new float[2 * SAMPLES];
    for (int k = 0; k < SAMPLES; k++) {
      ends[2 * k] = (float) (width * (k * 7 % SAMPLES));
      ends[2 * k + 1] = 3 * ends[2 * k];
    }
    return new FlowSamples(new float[] {1, 2}, ends);
  }

  private float[] truth(double width) {
    double error = 2 * width * (random.nextExponential() - 1);
    return new float[] {(float) (1 + error), (float) (2 + 3 * error)};
  }

  private Optional<BandCalibration> fit(int windows) {
    List<Double> widths = IntStream.range(0, windows).mapToObj(i -> 1.0 + i % 4).toList();
    return BandCalibration.fit(
        widths.stream().map(w -> BandCalibration.Outcome.of(window(w), truth(w))).toList());
  }

  @Test
  void bandsHoldNineInTenAndWidenWithTheFlowsSamples() {
    BandCalibration bands = fit(4000).orElseThrow();
    int held = 0;
    for (int i = 0; i < 4000; i++) {
      Distribution predicted = bands.of(window(1 + i % 4));
      float actual = truth(1 + i % 4)[1];
      held += actual >= predicted.low()[1] && actual <= predicted.high()[1] ? 1 : 0;
    }

    assertThat(held / 4000.0).isCloseTo(Distribution.COVERAGE, within(0.02));
    Distribution calm = bands.of(window(1));
    Distribution wild = bands.of(window(4));
    assertThat(wild.high()[0] - wild.low()[0]).isGreaterThan(2 * (calm.high()[0] - calm.low()[0]));
    assertThat(calm.high()[0] - 1)
        .as("the long tail is above")
        .isGreaterThan(1.5 * (1 - calm.low()[0]));
  }

  @Test
  void eachSampleKeepsItsPlaceAmongTheOthersOverTheHorizon() {
    List<double[]> samples = fit(400).orElseThrow().of(window(2)).samples();

    assertThat(samples)
        .hasSize(SAMPLES)
        .allSatisfy(s -> assertThat(s[1] - 2).isCloseTo(3 * (s[0] - 1), within(1e-3)));
    assertThat(samples.get(0)[0]).isLessThan(samples.get(1)[0]).isLessThan(1);
  }

  @Test
  void tooFewWindowsGiveNoBandsAndWildSamplesGiveFiniteOnes() {
    assertThat(fit(18)).isEmpty();
    assertThat(fit(19).orElseThrow().of(window(Double.NaN)).high()[0]).isFinite();
  }
}
