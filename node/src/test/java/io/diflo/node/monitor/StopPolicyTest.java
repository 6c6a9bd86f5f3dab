package io.diflo.node.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.model.signal.Nanos;
import io.diflo.model.signal.Tick;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class StopPolicyTest {
  private static final StopPolicy.EvidenceTicks EVIDENCE = new StopPolicy.EvidenceTicks(2, 4, 3);

  private enum Event {
    LOW_RISK,
    HIGH_RISK,
    NAN_RISK,
    STALE,
    INVALID,
    CLOCK,
    FAILURE,
    RESET,
    RESTART;

    boolean isRisk() {
      return this == LOW_RISK || this == HIGH_RISK || this == NAN_RISK;
    }

    boolean latches() {
      return this == HIGH_RISK || this == NAN_RISK || this == FAILURE;
    }
  }

  private StopPolicy policy = start(Optional.empty());

  private static StopPolicy start(Optional<Stop> latch) {
    var limits =
        new StopPolicy.Limits(
            Duration.ofMillis(100), Duration.ofMillis(500), Duration.ofSeconds(1));
    return new StopPolicy(limits, EVIDENCE, latch);
  }

  private void apply(Event event) {
    switch (event) {
      case LOW_RISK -> policy.tick(OptionalDouble.of(1), () -> "");
      case HIGH_RISK -> policy.tick(OptionalDouble.of(Math.nextUp(1.0)), () -> "");
      case NAN_RISK -> policy.tick(OptionalDouble.of(Double.NaN), () -> "");
      case STALE, INVALID, CLOCK -> policy.inputFault(Tick.Cause.valueOf(event.name()), "");
      case FAILURE -> policy.failure("");
      case RESET -> policy.reset();
      case RESTART -> policy = start(policy.stop().filter(stop -> stop.reason().latches()));
    }
    policy.markAnnounced();
  }

  private void apply(int times, Event event) {
    IntStream.range(0, times).forEach(i -> apply(event));
  }

  private boolean isLatched() {
    return policy.stop().filter(stop -> stop.reason().latches()).isPresent();
  }

  /** Latches a stop whose cause has already gone. */
  private void latchAndCalm() {
    apply(Event.HIGH_RISK);
    apply(EVIDENCE.toComplete(), Event.LOW_RISK);
  }

  private boolean resetReleasesAt(double seconds) {
    boolean wasLatched = isLatched();
    policy.requestReset(Nanos.of(seconds));
    return wasLatched && !isLatched();
  }

  @Test
  void anyRandomSequenceOfEventsGivesOnlyEarnedAllClearsAndResets() {
    Random random = new Random(1);
    for (int sequence = 0; sequence < 1000; sequence++) {
      policy = start(Optional.empty());
      List<Event> events = new ArrayList<>(List.of(Event.RESTART));
      while (events.size() < 40) {
        // Leans to good news, or few sequences would ever come to an all-clear.
        Event event =
            random.nextInt(3) > 0
                ? Event.LOW_RISK
                : Event.values()[random.nextInt(Event.values().length)];
        boolean wasLatched = isLatched();
        apply(event);
        events.add(event);
        assertVerdict(events, wasLatched);
      }
    }
  }

  private void assertVerdict(List<Event> events, boolean wasLatched) {
    Event event = events.get(events.size() - 1);
    List<Event> news = events.stream().filter(e -> e != Event.RESET).toList();
    int soundTicks = 0;
    while (news.get(news.size() - 1 - soundTicks).isRisk()) {
      soundTicks++;
    }
    boolean calm =
        soundTicks >= EVIDENCE.toFirstRisk() && news.get(news.size() - 1) == Event.LOW_RISK;
    if (event != Event.RESET || !calm) {
      assertThat(isLatched()).as("%s", events).isEqualTo(wasLatched || event.latches());
    } else if (soundTicks >= EVIDENCE.toComplete()) {
      assertThat(isLatched()).as("%s", events).isFalse();
    }
    assertThat(policy.stop().isEmpty()).as("%s", events).isEqualTo(calm && !isLatched());
  }

  @ParameterizedTest
  @EnumSource(names = {"STALE", "INVALID", "CLOCK", "FAILURE", "RESTART"})
  void aResetAfterAnyBreakWaitsForCompleteEvidence(Event gap) {
    latchAndCalm();
    apply(gap);
    apply(EVIDENCE.toComplete() - 1, Event.LOW_RISK);
    assertThat(policy.reset().orElseThrow().detail()).contains("too soon");

    apply(Event.LOW_RISK);
    assertThat(policy.reset()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"STALE", "INVALID", "CLOCK", "FAILURE"})
  void anyFaultEndsAnOverrideAndRefusesTheNext(Event fault) {
    latchAndCalm();
    policy.requestOverride(0);
    assertThat(policy.verdict(0).stop()).isEmpty();

    apply(fault);
    apply(Event.HIGH_RISK);
    assertThat(policy.verdict(0).stop()).isPresent();
    policy.requestOverride(Nanos.of(60));
    assertThat(policy.verdict(Nanos.of(60)).refusedOverride().orElseThrow())
        .contains("nothing else is wrong");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.1, 1, 2.5, 5, 10})
  void aResetPublisherLeftRunningReleasesNoStop(double periodSeconds) {
    Random jitter = new Random(1);
    apply(EVIDENCE.toComplete(), Event.LOW_RISK);
    resetReleasesAt(0);
    latchAndCalm();

    for (int i = 1; i < 50; i++) {
      double lateShare = i == 20 ? 0.3 : jitter.nextDouble(0.02);
      assertThat(resetReleasesAt((i + lateShare) * periodSeconds)).as("message %d", i).isFalse();
    }
    assertThat(policy.verdict(0).refusedReset().orElseThrow()).contains("repeats");
    assertThat(resetReleasesAt(51 * periodSeconds + 2)).as("a person, once it has ended").isTrue();
  }

  @Test
  void aSlowPublisherStartedDuringTheStopDoesNotReleaseItWhenTheCauseGoes() {
    apply(EVIDENCE.toComplete(), Event.HIGH_RISK);
    resetReleasesAt(0);
    resetReleasesAt(5);
    apply(Event.LOW_RISK);

    assertThat(resetReleasesAt(10)).isFalse();
    assertThat(resetReleasesAt(15)).isFalse();
  }

  @Test
  void aPersonWhoIsRefusedSucceedsAFewSecondsLater() {
    apply(EVIDENCE.toComplete(), Event.HIGH_RISK);
    assertThat(resetReleasesAt(0)).isFalse();
    apply(Event.LOW_RISK);
    assertThat(resetReleasesAt(3)).isTrue();

    latchAndCalm();
    assertThat(resetReleasesAt(8)).as("it could be a publisher's second").isFalse();
    assertThat(resetReleasesAt(11)).isTrue();
  }

  private void startWith(boolean latchInputFaults, boolean shadow) {
    Duration second = Duration.ofSeconds(1);
    var limits = new StopPolicy.Limits(second, second, second, latchInputFaults, shadow);
    policy = new StopPolicy(limits, EVIDENCE, Optional.empty());
  }

  @ParameterizedTest
  @EnumSource(names = {"STALE", "INVALID", "CLOCK"})
  void anInputFaultCanLatchButNotBeforeTheFirstAllClear(Event fault) {
    startWith(/* latchInputFaults= */ true, /* shadow= */ false);
    apply(fault);
    apply(EVIDENCE.toComplete(), Event.LOW_RISK);
    assertThat(policy.stop()).isEmpty();

    apply(fault);
    apply(EVIDENCE.toComplete(), Event.LOW_RISK);
    policy.requestOverride(0);
    assertThat(policy.verdict(0).stop().map(Stop::latched)).contains(true);
    assertThat(policy.reset()).isEmpty();
    assertThat(policy.stop()).isEmpty();
  }

  @Test
  void anExtrapolationAndThenAFailureTakeTheLatchFromAnInputFault() {
    startWith(/* latchInputFaults= */ true, /* shadow= */ false);
    apply(EVIDENCE.toComplete(), Event.LOW_RISK);
    List<Reason> latched = new ArrayList<>();
    for (Event event :
        List.of(Event.STALE, Event.HIGH_RISK, Event.CLOCK, Event.FAILURE, Event.HIGH_RISK)) {
      apply(event);
      latched.add(policy.stop().orElseThrow().reason());
    }
    assertThat(latched)
        .containsExactly(
            Reason.STALE_INPUT,
            Reason.EXTRAPOLATION,
            Reason.EXTRAPOLATION,
            Reason.INTERNAL_ERROR,
            Reason.INTERNAL_ERROR);
  }

  @Test
  void inShadowModeALatchReleasesItselfOnceTheRiskHasStayedLow() {
    startWith(/* latchInputFaults= */ false, /* shadow= */ true);
    for (int relapse = 0; relapse < 3; relapse++) {
      apply(Event.HIGH_RISK);
      apply(EVIDENCE.toCalm() - 1, Event.LOW_RISK);
      assertThat(isLatched()).isTrue();
    }
    apply(Event.LOW_RISK);
    assertThat(policy.stop()).isEmpty();
  }

  @Test
  void anAllClearExpiresAtTheVerdictsAge() {
    assertThat(StopPolicy.overrun(StopPolicy.Limits.DEFAULT, 99_999_999)).isEmpty();
    assertThat(StopPolicy.overrun(StopPolicy.Limits.DEFAULT, 100_000_000).map(Stop::reason))
        .contains(Reason.OVERRUN);
  }
}
