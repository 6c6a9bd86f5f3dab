package io.diflo.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.calibration.Statistic.Pooling;
import io.diflo.calibration.Statistic.Smoothing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunningStatisticTest {
  /** Over three ticks, a mean moves half of the way to each score. */
  private static double[] after(
      Smoothing smoothing, Pooling pooling, double baseline, float[]... windows) {
    var running =
        new RunningStatistic(new Statistic(ScoreKind.RELATION, smoothing, 3, pooling), baseline);
    double[] values = {};
    for (float[] window : windows) {
      values = running.add(score -> window);
    }
    return values;
  }

  @ParameterizedTest
  @CsvSource({
    "MEDIAN, 0, 1",
    "MEAN, 24.5, 0.75",
    "CLIPPED_MEAN, 0, 0.75",
    "CLIPPED_MAGNITUDE, 2, 0.75"
  })
  void smoothsEachChannelByItselfAndInEitherDirection(
      Smoothing smoothing, double first, double second) {
    float[][] windows = {{0, 0}, {-102, -1}, {2, -1}};

    assertThat(after(smoothing, Pooling.EACH_CHANNEL, 0, windows)).containsExactly(first, second);
  }

  @Test
  void aPooledStatisticCountsTheChannelsClippedMeanFromItsBaseline() {
    float[] window = {100, -2, 1};

    assertThat(after(Smoothing.CLIPPED_MEAN, Pooling.MEAN_OF_CHANNELS, 0.5, window))
        .containsExactly(0.25);
    assertThat(after(Smoothing.CLIPPED_MAGNITUDE, Pooling.MEAN_OF_CHANNELS, 1, window))
        .containsExactly(new double[] {2.0 / 3}, within(1e-9));
  }

  @Test
  void aRobotThatIsCalmerThanUsualGivesAPooledStatisticOfZero() {
    assertThat(after(Smoothing.CLIPPED_MEAN, Pooling.MEAN_OF_CHANNELS, 0, new float[] {-3, -3}))
        .containsExactly(0);
  }
}
