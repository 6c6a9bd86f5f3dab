package io.diflo.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.node.monitor.ScoredWindow;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BandChoiceTest {
  private static final ScoredWindow READING =
      new ScoredWindow(
          new double[0], new double[0], 0, 1, OptionalDouble.empty(), Optional.empty());

  /** One a second for 100 s, with a stop from 90 s. */
  private static final List<Horizon> HORIZONS =
      IntStream.range(0, 100).mapToObj(s -> new Horizon(s, 0, s < 90, false, READING)).toList();

  @Test
  void givesHalfToTheTimeBeforeAStopAndSpreadsTheRest() {
    assertThat(banded(List.of(90.0), 6)).containsExactly(0.0, 29.0, 58.0, 87.0, 88.0, 89.0);
  }

  @Test
  void spreadsAllWhereNothingHappened() {
    assertThat(banded(List.of(), 3)).containsExactly(0.0, 30.0, 60.0);
  }

  @Test
  void givesNoneDuringAStopEvenWithRoomToSpare() {
    assertThat(banded(List.of(90.0), 500)).hasSize(90).allMatch(seconds -> seconds < 90);
  }

  private static List<Double> banded(List<Double> momentSeconds, int limit) {
    return BandChoice.of(HORIZONS, momentSeconds, limit).stream()
        .filter(Horizon::banded)
        .map(Horizon::seconds)
        .toList();
  }
}
