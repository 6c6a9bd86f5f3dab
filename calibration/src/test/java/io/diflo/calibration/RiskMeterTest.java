package io.diflo.calibration;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.calibration.Statistic.Pooling;
import io.diflo.calibration.Statistic.Smoothing;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RiskMeterTest {
  private final RiskMeter meter = meter(median(3, 20), median(21, 2));

  private static RiskMeter meter(Threshold... thresholds) {
    return new RiskMeter(
        new Calibration(List.of(thresholds), new FalseStopBound(9, 10, 0.2), Optional.empty()));
  }

  private static Threshold median(int ticks, double limit) {
    return new Threshold(
        new Statistic(ScoreKind.S_DOT, Smoothing.MEDIAN, ticks, Pooling.EACH_CHANNEL),
        0,
        List.of(limit),
        2);
  }

  private OptionalDouble feed(int count, double score) {
    Scores scores = any -> new float[] {(float) score};
    IntStream.range(1, count).forEach(i -> meter.add(scores));
    return meter.add(scores).stream().mapToDouble(Risk::value).findAny();
  }

  @Test
  void givesNoRiskUntilTheFastMedianIsFull() {
    assertThat(feed(2, 0.5)).isEmpty();
    assertThat(feed(1, 0.5)).hasValue(0.025);
  }

  @Test
  void aCopyGoesOnAsTheMeterWouldAndLeavesItAlone() {
    var mean = new Statistic(ScoreKind.S_DOT, Smoothing.MEAN, 9, Pooling.EACH_CHANNEL);
    for (Threshold threshold : List.of(median(5, 1), new Threshold(mean, 0, List.of(1.0), 1))) {
      RiskMeter original = meter(threshold);
      List<Scores> scores =
          IntStream.of(3, 1, 4, 1, 5, 9, 2).<Scores>mapToObj(s -> any -> new float[] {s}).toList();
      scores.forEach(original::add);

      List<Optional<Risk>> ofTheCopy = scores.stream().map(new RiskMeter(original)::add).toList();

      assertThat(scores.stream().map(original::add)).isEqualTo(ofTheCopy);
    }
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
  void theRiskWithoutMarginsMayComeFromAnotherStatistic() {
    var forecast = new Statistic(ScoreKind.FORECAST, Smoothing.MEAN, 1, Pooling.EACH_CHANNEL);
    RiskMeter both = meter(median(1, 10), new Threshold(forecast, 0, List.of(10.0), 1));

    assertThat(both.add(score -> new float[] {score == ScoreKind.S_DOT ? 6 : 9}))
        .contains(new Risk(0.9, forecast, 0));
    assertThat(both.riskWithoutMargins()).isEqualTo(1.2);
    both.add(score -> new float[] {0});
    assertThat(both.riskWithoutMargins()).isZero();
  }

  @Test
  void aBurstBeforeTheFirstRiskShowsAtOnceAndInIt() {
    assertThat(feed(2, 100)).hasValue(5);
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

  @Test
  void namesTheStatisticAndTheChannelThatAreNearestTheirOwnLimit() {
    var forecast = new Statistic(ScoreKind.FORECAST, Smoothing.MEAN, 1, Pooling.EACH_CHANNEL);
    RiskMeter both = meter(median(1, 2), new Threshold(forecast, 0, List.of(10.0, 2.0), 1));

    assertThat(both.add(score -> score == ScoreKind.S_DOT ? new float[] {1} : new float[] {9, -3}))
        .contains(new Risk(1.5, forecast, 1));
  }
}
