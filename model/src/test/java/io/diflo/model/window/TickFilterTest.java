package io.diflo.model.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.model.Pendulum;
import io.diflo.model.Ticks;
import io.diflo.model.signal.Channel;
import io.diflo.model.signal.Inputs;
import io.diflo.model.signal.Series;
import io.diflo.model.signal.Tick;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The norms, and the freeze check and spike filter that rest on them, at 50 Hz. */
class TickFilterTest {
  private static final int SLOW_TICKS = 5;

  @TempDir Path folder;

  private final SplittableRandom random = new SplittableRandom(1);

  private double noise() {
    return random.nextDouble(-0.1, 0.1);
  }

  /** A channel whose topic has a message only every few ticks. */
  private static IntToDoubleFunction slow(IntToDoubleFunction value) {
    return tick -> tick % SLOW_TICKS == 0 ? value.applyAsDouble(tick) : Double.NaN;
  }

  /** Learns from a minute of these channels, each on a topic of its own. */
  private FeatureLayout trainedOn(IntToDoubleFunction... signals) {
    List<Channel> channels =
        IntStream.range(0, signals.length)
            .mapToObj(
                c ->
                    new Channel(
                        "c" + c,
                        Optional.of(new Channel.Source("/t" + c, "data", Optional.empty())),
                        Optional.empty(),
                        false,
                        1))
            .toList();
    var run = new Series(Pendulum.log(folder, 1, 1), Ticks.of(3000, signals), Set.of());
    return FeatureLayout.of(
        new Inputs(channels, List.of()), WindowSpec.of(50, 0.06, 1), List.of(run));
  }

  private static List<Tick> filtered(
      FeatureLayout layout, int ticks, IntToDoubleFunction... signals) {
    return Ticks.of(ticks, signals).stream().map(layout.tickFilter()).toList();
  }

  /** The ticks at which the model sees a value of {@code channel} far beyond the noise. */
  private static List<Integer> wild(List<Tick> ticks, int channel) {
    return IntStream.range(0, ticks.size())
        .filter(i -> ((Tick.Sample) ticks.get(i)).values()[channel] > 1)
        .boxed()
        .toList();
  }

  private static int firstGap(List<Tick> ticks) {
    return ticks.stream().map(Tick.Gap.class::isInstance).toList().indexOf(true);
  }

  @Test
  void oneWildValueInTrainingMovesNeitherTheNormsNorTheScaling() {
    FeatureLayout layout = trainedOn(tick -> tick == 1000 ? 1e6 : noise());

    assertThat(layout.norms().get(0).maxJump()).isBetween(0.2, 0.4);
    assertThat(layout.norms().get(0).leastRoughness()).isBetween(1e-4, 0.02);
    assertThat(layout.scaling().ranges().get(0).radius()).isCloseTo(0.1, within(0.001));
  }

  @Test
  void theLastBitOfAConstantChannelIsNeitherAJumpNorShaking() {
    ChannelNorms norms = trainedOn(tick -> 24).norms().get(0);

    assertThat(norms.maxJump()).isBetween(10.0 * Math.ulp(24f), 0.1);
    assertThat(norms.leastRoughness()).isBetween(10.0 * Math.ulp(24f), 0.1);
    assertThat(norms.maxRepeatTicks()).isEmpty();
  }

  @Test
  void aNoisyChannelThatFreezesIsStaleWithinASecondAndUntilItMovesAgain() {
    FeatureLayout layout = trainedOn(tick -> noise(), tick -> noise());

    List<Tick> ticks =
        filtered(layout, 301, tick -> noise(), tick -> tick >= 100 && tick < 300 ? 0.05 : noise());

    assertThat(firstGap(ticks)).isBetween(110, 150);
    assertThat(ticks.subList(150, 300))
        .allMatch(
            tick ->
                tick instanceof Tick.Gap gap
                    && gap.cause() == Tick.Cause.STALE
                    && gap.detail().startsWith("c1 has repeated one value"));
    assertThat(ticks.get(300)).isInstanceOf(Tick.Sample.class);
  }

  @Test
  void copiesOfAFilterAndAHistoryGoOnAsTheOriginalsDoAndLeaveThemAlone() {
    FeatureLayout layout = trainedOn(tick -> noise(), tick -> noise());
    List<Tick> ticks =
        Ticks.of(
            300,
            tick -> tick == 99 || tick == 110 ? 5 : noise(),
            tick -> tick > 95 ? 0.05 : noise());
    TickFilter filter = layout.tickFilter();
    var history = new History(layout);
    conditions(ticks.subList(0, 100), filter, history);

    List<Tick> rest = ticks.subList(100, 300);
    List<float[]> ofCopies = conditions(rest, new TickFilter(filter), new History(history));

    assertThat(ofCopies).hasSizeBetween(11, 50);
    assertThat(conditions(rest, filter, history)).containsExactlyElementsOf(ofCopies);
  }

  private static List<float[]> conditions(List<Tick> ticks, TickFilter filter, History history) {
    return ticks.stream()
        .flatMap(tick -> history.add(filter.apply(tick)).stream())
        .map(Window::condition)
        .toList();
  }

  @Test
  void aChannelThatRestedInTrainingMayRestForAnHour() {
    FeatureLayout layout = trainedOn(tick -> tick >= 500 && tick < 525 ? 0 : noise());

    assertThat(firstGap(filtered(layout, 50 * 3600, tick -> 0))).isNegative();
  }

  @Test
  void aSlowChannelThatIsRepeatedBetweenItsUpdatesIsStaleOnlyOnceTheyEnd() {
    IntToDoubleFunction everyHalfSecond = tick -> Math.sin(Math.floorDiv(tick, 25));
    FeatureLayout layout = trainedOn(everyHalfSecond);

    assertThat(
            firstGap(
                filtered(layout, 1000, tick -> everyHalfSecond.applyAsDouble(Math.min(tick, 500)))))
        .isBetween(550, 650);
  }

  @Test
  void oneWildMessageLeavesNoTraceInTheValuesOrTheRoughness() {
    FeatureLayout layout = trainedOn(tick -> noise());

    List<Tick> ticks = filtered(layout, 30, tick -> tick == 10 ? 1e6 : noise());

    assertThat(wild(ticks, 0)).isEmpty();
    assertThat(ticks).allMatch(tick -> ((Tick.Sample) tick).changePower(0) < 0.1);
  }

  @Test
  void oneWildMessageOnASlowTopicIsWithheldUntilTheNext() {
    FeatureLayout layout = trainedOn(slow(tick -> noise()));

    List<Tick> ticks = filtered(layout, 30, slow(tick -> tick == 10 ? 1e6 : noise()));

    assertThat(wild(ticks, 0)).isEmpty();
    assertThat(ticks).allMatch(tick -> ((Tick.Sample) tick).changePower(0) < 0.1);
  }

  @Test
  void aLastingStepPassesWithItsSecondMessage() {
    IntToDoubleFunction step = tick -> tick >= 10 ? 5 + noise() : noise();

    assertThat(wild(filtered(trainedOn(tick -> noise()), 14, step), 0)).containsExactly(11, 12, 13);
    assertThat(wild(filtered(trainedOn(slow(tick -> noise())), 17, slow(step)), 0))
        .containsExactly(15, 16);
  }

  @Test
  void aJumpThatTwoTopicsSeePassesAtOnce() {
    IntToDoubleFunction jolt = tick -> tick == 10 ? 5 : noise();

    List<Tick> ticks = filtered(trainedOn(tick -> noise(), tick -> noise()), 30, jolt, jolt);

    assertThat(wild(ticks, 0)).containsExactly(10);
    assertThat(wild(ticks, 1)).containsExactly(10);
  }

  @Test
  void aChannelThatIsWildAgainAndAgainIsSeenUntilItHasBeenQuietForASecond() {
    Set<Integer> spikes = Set.of(10, 30, 50, 200);

    List<Tick> ticks =
        filtered(trainedOn(tick -> noise()), 220, tick -> spikes.contains(tick) ? 5 : noise());

    assertThat(wild(ticks, 0)).containsExactly(30, 50);
  }
}
