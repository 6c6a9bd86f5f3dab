package io.diflo.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CalibratorTest {
  private static final double RATE_HZ = 10;

  private final SplittableRandom random = new SplittableRandom(1);

  private static Calibrator calibrator(OptionalDouble falseStopsPerHour) {
    return new Calibrator(RATE_HZ, falseStopsPerHour, Margins.NONE);
  }

  /** Scores that hang together in time, as those of overlapping windows do. */
  private double[] run(int seconds) {
    double[] scores = new double[(int) (seconds * RATE_HZ)];
    double level = random.nextGaussian();
    for (int i = 0; i < scores.length; i++) {
      level = 0.9 * level + 0.436 * random.nextGaussian();
      scores[i] = Math.exp(level);
    }
    return scores;
  }

  @ParameterizedTest
  @ValueSource(doubles = {36, 90})
  void stopsNewRunsNoMoreOftenThanPromisedAndNotFarLess(double perHour) {
    int trials = 3000;
    int stopped = 0;
    for (int i = 0; i < trials; i++) {
      List<double[]> runs = Stream.generate(() -> run(10)).limit(39).toList();
      var meter = new RiskMeter(calibrator(OptionalDouble.of(perHour)).calibrate(runs));
      stopped += Arrays.stream(run(10)).anyMatch(s -> meter.add(s).orElse(0) > 1) ? 1 : 0;
    }
    assertThat(stopped / (trials * 10.0 / 3600)).isBetween(perHour / 2, perHour);
  }

  @Test
  void promisesTheStrictestRateThatTheDataSupportsByDefault() {
    Calibration calibration = calibrator(OptionalDouble.empty()).calibrate(List.of(run(990)));
    assertThat(calibration.bound().falseStopsPerHour()).isCloseTo(7.2, within(1e-9));
    assertThat(calibration.bound().inWords())
        .isEqualTo(
            "17 min of calibration promises at most 7.2 false stops an hour, or one in 8 min");
  }

  @Test
  void refusesARateThatTheDataCannotSupportAndSaysHowMuchMoreItNeeds() {
    Calibrator strict = calibrator(OptionalDouble.of(1));
    assertThatThrownBy(() -> strict.boundFor(new int[] {6000}))
        .isInstanceOf(TooFewScoresException.class)
        .hasMessageEndingWith("calibrate on 110 min more");
    assertThat(strict.boundFor(new int[] {6000, 66_000}).falseStopsPerHour())
        .isCloseTo(1, within(1e-9));
  }

  @Test
  void shortensTheSlowMedianForRunsThatCouldNotFillIt() {
    Calibration calibration =
        calibrator(OptionalDouble.empty()).calibrate(List.of(run(2), run(2), run(2)));
    assertThat(calibration.rule()).isEqualTo(new StopRule(3, 11));
    assertThat(calibration.slowThreshold()).isGreaterThan(0.1);
  }
}
