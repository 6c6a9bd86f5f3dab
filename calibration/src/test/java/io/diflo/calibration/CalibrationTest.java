package io.diflo.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.calibration.Statistic.Pooling;
import io.diflo.calibration.Statistic.Smoothing;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CalibrationTest {
  private static Calibration calibration(Optional<CrossCheck> crossCheck) {
    var median = new Statistic(ScoreKind.S_DOT, Smoothing.MEDIAN, 3, Pooling.EACH_CHANNEL);
    return new Calibration(
        List.of(
            new Threshold(median, 0, List.of(3.0), 1.5),
            new Threshold(median, 0, List.of(5.0), 1.25)),
        new FalseStopBound(99, 10, 0.02),
        crossCheck);
  }

  private static Calibration checked(int runs, String... stopped) {
    return calibration(Optional.of(new CrossCheck(runs, List.of(stopped), 0)));
  }

  @Test
  void theGuaranteeNamesItsAssumptionAndItsRate() {
    assertThat(calibration(Optional.empty()).guarantee())
        .isEqualTo(
            "Guaranteed, if each 10 s of new running is exchangeable with those here: 17 min of"
                + " calibration promises at most 7.2 false stops an hour, or one in 8 min.");
  }

  @Test
  void theGuaranteeForWholeRunsNeedsARunForEachStatistic() {
    assertThat(checked(19).guarantee()).endsWith("at most 2 in 20 are stopped.");
    assertThat(checked(1).guarantee()).endsWith("too few to guarantee anything.");
  }

  @Test
  void theEstimateGivesTheMarginsAndTheFirstFewRunsThatWouldBeStopped() {
    assertThat(checked(9).estimate())
        .startsWith("Estimated: the limits lie a further 1.25 to 1.50 times higher")
        .contains("0 of these 9 runs or parts would be stopped.");
    assertThat(checked(9, "a", "a").estimate()).contains("2 of these 9", "stopped (a).");
    assertThat(checked(9, "a", "b", "c", "d").estimate()).contains("(a, b, c and others)");
  }

  @Test
  void refusesThresholdsThatCouldNeverStopTheRobot() {
    Statistic statistic = checked(9).thresholds().get(0).statistic();
    assertThatThrownBy(() -> checked(9).with(List.of())).hasMessageContaining("nothing would stop");
    assertThatThrownBy(() -> new Threshold(statistic, 0, List.of(Double.NaN), 1))
        .hasMessageContaining("positive and finite");
  }
}
