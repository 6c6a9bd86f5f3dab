package io.diflo.model.signal;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.model.Pendulum;
import io.diflo.model.Ticks;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ticks span several pages of storage, and the gaps lie at the pages' edges. */
class SeriesTest {
  private static final Tick GAP = new Tick.Gap(new Moment(1, 2), Tick.Cause.STALE, "silent");

  @TempDir Path folder;

  private final List<Tick> ticks =
      new ArrayList<>(Ticks.of(1000, tick -> tick, tick -> tick % 3 == 0 ? -tick : Double.NaN));

  private Series series() {
    return new Series(Pendulum.log(folder, 1, 1), ticks, Set.of());
  }

  @Test
  void givesBackEveryKindOfTick() {
    ticks.set(0, GAP);
    ticks.set(
        300, new Tick.Sample(new Moment(3, 4), new double[2], new double[2], Optional.empty()));
    ticks.set(
        301, new Tick.Sample(new Moment(5, 6), new double[2], new double[2], Optional.of("NaN")));

    assertThat(series().ticks()).containsExactlyElementsOf(ticks);
    assertThat(series().part(250, 770).part(10, 500).ticks())
        .containsExactlyElementsOf(ticks.subList(260, 750));
  }

  @Test
  void keepsTheSmallestChangeFromZeroAndTheLargestFromInfinity() {
    double[] powers = {1e-200, 1e80};
    ticks.set(0, new Tick.Sample(new Moment(0, 0), new double[2], powers, Optional.empty()));
    Stretch stretch = series().stretches().get(0);

    assertThat(stretch.changePower(0, 0)).isPositive();
    assertThat(stretch.changePower(0, 1)).isFinite().isGreaterThan(1e76);
  }

  @Test
  void breaksItsStretchesAtEachGap() {
    List.of(255, 256, 768, 999).forEach(index -> ticks.set(index, GAP));
    Series part = series().part(5, 1000);

    assertThat(part.stretches()).extracting(Stretch::size).containsExactly(250, 511, 230);
    assertThat(part.stretches().get(2).value(1, 0)).isEqualTo(770);
    assertThat(List.<Tick>copyOf(part.samples()))
        .isEqualTo(ticks.stream().skip(5).filter(tick -> !tick.equals(GAP)).toList());
  }

  @Test
  void aFilterChangesItsCopyAlone() {
    Series original = series().part(100, 1000);
    Tick.Sample other = Ticks.sample(7, 8);

    Series filtered = original.map(tick -> tick.equals(ticks.get(600)) ? other : tick);

    assertThat(filtered.ticks().get(500)).isEqualTo(other);
    assertThat(filtered.stretches().get(0).value(500, 1)).isEqualTo(8);
    assertThat(filtered.stretches().get(0).changePower(500, 0)).isZero();
    assertThat(filtered.ticks().get(501)).isEqualTo(ticks.get(601));
    assertThat(original.ticks()).containsExactlyElementsOf(ticks.subList(100, 1000));
  }
}
