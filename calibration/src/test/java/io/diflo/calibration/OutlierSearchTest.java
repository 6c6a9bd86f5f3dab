package io.diflo.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OutlierSearchTest {
  private static final double RATE_HZ = SyntheticRun.RATE_HZ;
  private static final Set<ScoreKind> SCORES = Set.of(ScoreKind.FORECAST);

  private final List<SyntheticRun> runs =
      IntStream.range(0, 6)
          .mapToObj(i -> SyntheticRun.of("run" + i, 1000, new SplittableRandom(i), 1, 1, 1))
          .collect(Collectors.toCollection(ArrayList::new));

  /** A jolt on the middle channel, for 0.3 s. */
  private void jolt(int run, int fromSeconds, float size) {
    for (int window = 0; window < 3; window++) {
      runs.get(run).scores().get((int) (fromSeconds * RATE_HZ) + window).of(ScoreKind.FORECAST)[1] =
          size;
    }
  }

  private Calibrator.Result calibrate(int cut, boolean excused) {
    return new Calibrator(SCORES, RATE_HZ, OptionalDouble.empty())
        .calibrate(runs, cut, outlier -> excused);
  }

  @Test
  void findsNoneInRunsThatAreAlike() {
    assertThat(OutlierSearch.in(runs, SCORES, RATE_HZ)).isEmpty();
  }

  @Test
  void namesTheRunTheSecondsAndTheChannelOfEach() {
    jolt(1, 20, 100);
    jolt(1, 70, 50);
    jolt(4, 5, 90);

    List<Outlier> found = OutlierSearch.in(runs, SCORES, RATE_HZ);

    assertThat(found).map(Outlier::run).containsExactly(1, 1, 4);
    assertThat(found).map(Outlier::fromSeconds).containsExactly(20.0, 70.0, 5.0);
    assertThat(found)
        .allMatch(o -> o.channel().orElseThrow() == 1 && o.toSeconds() < o.fromSeconds() + 1);
  }

  @Test
  void whatHalfTheRunsShowIsTheRobotsWork() {
    IntStream.range(0, 3).forEach(run -> jolt(run, 20, 100));

    assertThat(OutlierSearch.in(runs, SCORES, RATE_HZ)).isEmpty();
  }

  @Test
  void anOutlierSetsNoLimitAndCountsAsAFalseStop() {
    Calibration clean = calibrate(0, false).calibration();
    jolt(2, 20, 100);

    Calibrator.Result dirty = calibrate(0, false);

    assertThat(dirty.calibration().thresholds().get(0).limits().get(1))
        .isLessThan(2 * clean.thresholds().get(0).limits().get(1));
    assertThat(runs.get(2).isStoppedBy(dirty.calibration())).isTrue();
    assertThat(dirty.setBy()).hasSize(2).allMatch(peak -> !peak.recording().equals("run2"));
    assertThat(dirty.calibration().bound().alpha()).isCloseTo(3 / 51.0, within(1e-9));
    assertThat(calibrate(3, true).calibration().bound().alpha()).isCloseTo(5 / 51.0, within(1e-9));
  }

  @Test
  void theAftermathOfAnOutlierSetsNoLimitFromTheNextPartOfItsRun() {
    runs.subList(3, 6).clear();
    jolt(0, 48, 1000);
    jolt(0, 53, 12);

    assertThat(
            calibrate(0, false).calibration().thresholds().get(0).withoutMargin().limits().get(1))
        .isLessThan(8);
  }

  @Test
  void toleratingAMomentRaisesTheLimitOfItsChannelAlone() {
    jolt(2, 20, 100);
    Calibration strict = calibrate(0, true).calibration();

    Calibration tolerant = strict.tolerating(runs.get(2), seconds -> seconds >= 20 && seconds < 21);

    List<Double> before = strict.thresholds().get(0).limits();
    List<Double> after = tolerant.thresholds().get(0).limits();
    assertThat(after.get(1)).isGreaterThan(80);
    assertThat(List.of(after.get(0), after.get(2))).containsExactly(before.get(0), before.get(2));
  }
}
