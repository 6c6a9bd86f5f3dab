package io.diflo.model.window;

import static io.diflo.model.Ticks.sample;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.model.Ticks;
import io.diflo.model.signal.Channel;
import io.diflo.model.signal.Inputs;
import io.diflo.model.signal.Moment;
import io.diflo.model.signal.Nanos;
import io.diflo.model.signal.Tick;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HistoryTest {
  private static final FeatureLayout LAYOUT =
      new FeatureLayout(
          new Inputs(List.of(channel("command", true), channel("speed", false)), List.of()),
          WindowSpec.of(10, 0.3, 0.2),
          new Scaling(List.of(new Scaling.Range(0, 1), new Scaling.Range(10, 2))),
          Collections.nCopies(2, new ChannelNorms(1, OptionalInt.empty(), 0.5)));
  private static final int TICKS = LAYOUT.windowSpec().historyTicks();

  private static Channel channel(String name, boolean inputOnly) {
    return new Channel(name, Optional.empty(), Optional.of(name), inputOnly, 1);
  }

  private static float[] fieldPart(Optional<Window> window) {
    return Arrays.copyOf(window.orElseThrow().condition(), LAYOUT.fieldFeatures());
  }

  @Test
  void trainingSeesTheWindowsOfANodeThatStartsAtAnyTick() {
    var random = new SplittableRandom(1);
    List<Tick.Sample> samples =
        Stream.generate(() -> sample(random.nextDouble(), 10 + random.nextGaussian()))
            .limit(200)
            .toList();
    WindowIndex stretch = new WindowIndex(LAYOUT, samples);
    for (int start : new int[] {0, 1, 150}) {
      History history = new History(LAYOUT);
      for (int tick = start; tick < samples.size(); tick++) {
        Optional<Window> window = history.add(samples.get(tick));
        assertThat(window.isPresent()).isEqualTo(tick - start >= TICKS - 1);
        if (window.isPresent()) {
          assertThat(fieldPart(window))
              .containsExactly(stretch.condition(tick, tick - start + 1), within(1e-6f));
        }
      }
    }
  }

  @Test
  void noLagsSpanAGapButTheAveragesOutliveItAndNoValueIsClamped() {
    History history = new History(LAYOUT);
    IntStream.range(0, 50).forEach(i -> history.add(sample(-1, 0)));
    history.add(new Tick.Gap(new Moment(0, 0), Tick.Cause.STALE, ""));
    for (int i = 1; i < TICKS; i++) {
      assertThat(history.add(sample(7, 12))).isEmpty();
    }
    float[] condition = fieldPart(history.add(sample(7, 12)));

    // The shortest average has lost a third of its distance to the samples at each tick.
    assertThat(condition[0]).isCloseTo((float) (7 - 8 * Math.pow(2.0 / 3, TICKS)), within(1e-5f));
    assertThat(condition).endsWith(7, 1, 7, 1, 7, 1);
  }

  @Test
  void afterALongGapTheAveragesAreThoseOfAFreshStart() {
    History old = new History(LAYOUT);
    IntStream.range(0, 50).forEach(i -> old.add(sample(-1, 0)));
    old.add(new Tick.Gap(new Moment(0, 0), Tick.Cause.STALE, ""));
    History fresh = new History(LAYOUT);
    var later =
        new Tick.Sample(
            new Moment(Nanos.of(100), Nanos.of(100)),
            new double[] {7, 12},
            new double[2],
            Optional.empty());
    for (int i = 1; i < TICKS; i++) {
      old.add(later);
      fresh.add(later);
    }

    assertThat(old.add(later).orElseThrow().condition())
        .containsExactly(fresh.add(later).orElseThrow().condition(), within(1e-6f));
  }

  @Test
  void aDefectLeavesTheLagsUnbroken() {
    History history = new History(LAYOUT);
    IntStream.range(3 - TICKS, 3).forEach(i -> history.add(sample(i, 10)));

    assertThat(history.add(new Tick.Defect(new Moment(0, 0), Tick.Cause.INVALID, ""))).isEmpty();
    assertThat(fieldPart(history.add(sample(3, 10)))).endsWith(1, 0, 2, 0, 3, 0);
  }

  @Test
  void anOffsetGivesTheWindowOfARunThatHadIt() {
    List<Tick.Sample> plain = IntStream.range(0, 30).mapToObj(i -> sample(i, 10)).toList();
    List<Tick.Sample> biased = IntStream.range(0, 30).mapToObj(i -> sample(i + 3, 8)).toList();

    assertThat(new WindowIndex(LAYOUT, plain).condition(20, 9, new double[] {3, -1}))
        .containsExactly(new WindowIndex(LAYOUT, biased).condition(20, 9), within(1e-5f));
  }

  @Test
  void aTargetTurnsBackIntoTheFutureOfThePredictedChannels() {
    List<Tick.Sample> samples =
        DoubleStream.of(10, 11, 12, 15, 9).mapToObj(v -> sample(0, v)).toList();
    float[] target = new WindowIndex(LAYOUT, samples).target(2);
    assertThat(LAYOUT.horizon(new Window(samples.get(2), new float[0]), target))
        .containsExactly(15, 9);
  }

  @Test
  void aConstantChannelIsScaledByItsOwnSize() {
    assertThat(Scaling.Range.of(DoubleStream.of(24, 24).summaryStatistics()))
        .isEqualTo(new Scaling.Range(24, 24));
    assertThat(Scaling.Range.of(DoubleStream.of(0, 0).summaryStatistics()))
        .isEqualTo(new Scaling.Range(0, 1));
  }

  @Test
  void longHistoriesAndHorizonsAreThinnedEvenly() {
    WindowSpec windowSpec = WindowSpec.of(50, 0.3, 1);
    assertThat(windowSpec.lagTicks()).containsExactly(14, 12, 10, 8, 6, 4, 2, 0);
    assertThat(windowSpec.leadTicks()).containsExactly(5, 10, 15, 20, 25, 30, 35, 40, 45, 50);
  }

  @Test
  void theResidualsGetDoublingLagsNewestFirstAndThenTheLogOfEachChannelsRoughness() {
    History history = new History(LAYOUT);
    List<Window> windows =
        Ticks.of(9, tick -> 2 * tick, tick -> 12).stream()
            .flatMap(tick -> history.add(tick).stream())
            .toList();

    assertThat(windows).hasSize(1);
    assertThat(
            Arrays.copyOfRange(
                windows.get(0).condition(), LAYOUT.fieldFeatures(), LAYOUT.features()))
        .containsExactly(
            new float[] {
              16, 1, 14, 1, 12, 1, 8, 1, 0, 1, (float) Math.log(2.5), (float) Math.log(0.5)
            },
            within(1e-6f));
  }

  @Test
  void atAHighRateTheResidualsLagsSpanTheSameTime() {
    assertThat(WindowSpec.of(200, 0.06, 1).residualLagTicks()).containsExactly(0, 4, 8, 16, 32);
  }
}
