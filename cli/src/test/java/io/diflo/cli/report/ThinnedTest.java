package io.diflo.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThinnedTest {
  @Test
  void keepsEveryPeakOfAnHourWithinItsCapacity() {
    var thinned = new Thinned<Point>(1000, Point::mergedWith);
    for (int tick = 0; tick < 180_000; tick++) {
      double spike = tick % 9001 == 77 ? tick : 0;
      double[] values = {spike, -spike};
      thinned.add(
          tick / 50.0,
          false,
          new Point(tick / 50.0, spike > 0, spike, spike, values, values, Optional.empty()));
    }
    assertThat(thinned.items()).hasSizeBetween(500, 1000);
    List<Point> peaks = thinned.items().stream().filter(point -> point.risk() > 0).toList();
    assertThat(peaks)
        .hasSize(20)
        .allSatisfy(
            peak -> {
              assertThat(List.of(peak.score(), peak.high()[0], -peak.low()[1]))
                  .containsOnly(peak.risk());
              assertThat(peak.risk() / 50 - peak.seconds()).isBetween(0.0, thinned.slotSeconds());
              assertThat(peak.afterGap()).isTrue();
            });
  }

  @Test
  void neverMergesWhatIsPinned() {
    var thinned = new Thinned<Integer>(10, (first, second) -> first);
    for (int tick = 0; tick < 10_000; tick++) {
      thinned.add(tick / 50.0, tick >= 500 && tick < 600, tick);
    }
    assertThat(thinned.items())
        .hasSizeLessThanOrEqualTo(110)
        .containsSequence(IntStream.range(500, 600).boxed().toList());
  }
}
