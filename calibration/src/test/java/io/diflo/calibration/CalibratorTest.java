package io.diflo.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CalibratorTest {
  private static final double RATE_HZ = SyntheticRun.RATE_HZ;
  private static final Set<ScoreKind> S_DOT = Set.of(ScoreKind.S_DOT);
  private static final Set<ScoreKind> ALL = EnumSet.allOf(ScoreKind.class);

  private final SplittableRandom random = new SplittableRandom(1);

  private static Calibration strictest(Set<ScoreKind> scores, List<SyntheticRun> runs) {
    return new Calibrator(scores, RATE_HZ, OptionalDouble.empty()).calibrate(runs);
  }

  private static int statistics(Set<ScoreKind> scores) {
    return Statistic.defaults(scores, RATE_HZ, Integer.MAX_VALUE).size();
  }

  private SyntheticRun run(String name, int seconds, double... deviations) {
    return SyntheticRun.of(name, (int) (seconds * RATE_HZ), random, deviations);
  }

  private List<SyntheticRun> runs(int count, int seconds, double... deviations) {
    return IntStream.range(0, count).mapToObj(i -> run("run" + i, seconds, deviations)).toList();
  }

  /** The false stops an hour of new runs, over many calibrations without their margins. */
  private double observedPerHour(
      Set<ScoreKind> scores, double perHour, int trials, double... deviations) {
    int newRuns = 20;
    var calibrator = new Calibrator(scores, RATE_HZ, OptionalDouble.of(perHour));
    long stopped = 0;
    for (int i = 0; i < trials; i++) {
      Calibration full = calibrator.calibrate(runs(20 * statistics(scores) - 1, 10, deviations));
      Calibration bare =
          full.with(full.thresholds().stream().map(Threshold::withoutMargin).toList());
      stopped +=
          runs(newRuns, 10, deviations).stream().filter(run -> run.isStoppedBy(bare)).count();
    }
    return stopped / (trials * newRuns * 10.0 / 3600);
  }

  @ParameterizedTest
  @ValueSource(doubles = {36, 90})
  void stopsNewRunsNoMoreOftenThanPromisedAndNotFarLess(double perHour) {
    assertThat(observedPerHour(S_DOT, perHour, 600, 1)).isBetween(perHour / 2, perHour);
  }

  @Test
  void keepsThePromiseForAllStatisticsAndChannelsTogether() {
    assertThat(observedPerHour(ALL, 144, 60, 2, 4, 1.5)).isBetween(72.0, 144.0);
  }

  @Test
  void promisesTheStrictestRateThatTheDataSupportsByDefault() {
    assertThat(strictest(S_DOT, runs(1, 990, 1)).bound().falseStopsPerHour())
        .as("one block of 10 s in 100, for each statistic")
        .isCloseTo(3.6 * statistics(S_DOT), within(1e-9));
  }

  @Test
  void refusesARateThatTheDataCannotSupportAndSaysHowMuchMoreItNeeds() {
    var strict = new Calibrator(ALL, RATE_HZ, OptionalDouble.of(1));
    int missingSeconds = 3600 * statistics(ALL) - 600;
    assertThatThrownBy(() -> strict.boundFor(new int[] {6000}, 0))
        .isInstanceOf(TooFewScoresException.class)
        .hasMessageEndingWith("calibrate on %s more", FalseStopBound.duration(missingSeconds - 10));
    assertThat(strict.boundFor(new int[] {6000, 10 * missingSeconds}, 0).falseStopsPerHour())
        .isCloseTo(1, within(1e-9));
  }

  @Test
  void shortensTheSpansThatTheRunsCouldNotFill() {
    Calibration calibration = strictest(ALL, runs(3, 2, 1, 1));

    assertThat(calibration.thresholds()).allMatch(t -> t.statistic().ticks() <= 20);
    assertThat(calibration.on(ScoreKind.S_DOT))
        .last()
        .satisfies(
            slow -> {
              assertThat(slow.statistic().ticks()).isEqualTo(11);
              assertThat(slow.withoutMargin().limits().get(0)).isGreaterThan(0.1);
            });
  }

  @Test
  void givesEachChannelALimitInProportionToItsOwnPeaks() {
    List<Double> limits =
        strictest(ALL, runs(12, 30, 2, 10)).on(ScoreKind.FORECAST).get(0).limits();

    assertThat(limits.get(1) / limits.get(0)).isBetween(4.0, 6.0);
  }

  @Test
  void aChannelThatWasSilentStillHasRoomToMove() {
    Threshold forecast = strictest(ALL, runs(12, 30, 1, 0)).on(ScoreKind.FORECAST).get(0);

    assertThat(forecast.limits().get(1)).isGreaterThanOrEqualTo(3);
  }

  @Test
  void theMarginNarrowsAsRecordingsAreAdded() {
    List<Double> margins =
        Stream.of(24, 6, 1)
            .map(count -> strictest(ALL, runs(count, 240 / count, 1)).thresholds().get(0).margin())
            .toList();

    assertThat(margins).isSorted().doesNotHaveDuplicates().allMatch(margin -> margin > 1);
  }

  @Test
  void aChannelWhoseRunsDisagreeGetsRoomWithoutLiftingTheOthersAsFar() {
    List<SyntheticRun> runs =
        IntStream.range(0, 12).mapToObj(i -> run("run" + i, 30, 2, 2 * Math.pow(1.6, i))).toList();

    List<Double> limits = strictest(Set.of(ScoreKind.FORECAST), runs).thresholds().get(0).limits();

    assertThat(limits.get(0)).as("5 of its own deviations").isLessThan(10);
    assertThat(limits.get(1)).isGreaterThan(2 * 2 * Math.pow(1.6, 11));
  }

  @Test
  void theCrossCheckNamesARunThatTheOthersWouldStop() {
    List<SyntheticRun> runs = new ArrayList<>(runs(11, 60, 1, 1));
    runs.add(4, run("odd", 60, 1, 2.2));

    Calibration calibration = strictest(Set.of(ScoreKind.FORECAST), runs);

    assertThat(calibration.crossCheck()).contains(new CrossCheck(12, List.of("odd"), 0));
  }
}
