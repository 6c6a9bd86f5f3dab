package io.diflo.calibration;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RiskMeterTest {
  private final RiskMeter meter =
      new RiskMeter(
          new Calibration(
              new StopRule(3, 21), 10, 1, new Margins(2, 2), new FalseStopBound(9, 10, 0.2)));

  private OptionalDouble feed(int count, double score) {
    IntStream.range(1, count).forEach(i -> meter.add(score));
    return meter.add(score);
  }

  @Test
  void givesNoRiskUntilTheFastMedianIsFull() {
    assertThat(feed(2, 0.5)).isEmpty();
    assertThat(feed(1, 0.5)).hasValue(0.025);
  }

  @Test
  void ignoresOneHugeScoreAndStopsOnTheSecond() {
    feed(30, 0.5);
    assertThat(feed(1, 100)).hasValue(0.25);
    assertThat(feed(1, 100)).hasValue(5);
  }

  @Test
  void stopsOnAModestScoreOnceItFillsMostOfTheSlowSpan() {
    feed(30, 0.5);
    assertThat(feed(10, 3)).hasValue(0.25);
    assertThat(feed(1, 3)).hasValue(1.5);
  }

  @Test
  void aBurstBeforeTheFirstRiskShowsInIt() {
    assertThat(feed(2, 100)).isEmpty();
    assertThat(feed(1, 0.5)).hasValue(5);
  }

  @Test
  void aLastingFaultShowsWithinTheScoresThatItCallsComplete() {
    assertThat(feed(meter.scoresToFirstRisk(), 3).orElseThrow()).isLessThan(1);
    assertThat(feed(meter.scoresToComplete() - meter.scoresToFirstRisk(), 3)).hasValue(1.5);
  }

  @Test
  void keepsTheSameMedianAsSortingWould() {
    var random = new SplittableRandom(1);
    var median = new RunningMedian(7);
    double[] all = new double[500];
    for (int i = 7; i < all.length; i++) {
      all[i] = random.nextInt(10);
      assertThat(median.add(all[i]))
          .isEqualTo(Arrays.stream(all, i - 6, i + 1).sorted().toArray()[3]);
    }
  }
}
