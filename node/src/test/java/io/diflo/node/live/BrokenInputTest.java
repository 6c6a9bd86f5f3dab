package io.diflo.node.live;

import static io.diflo.node.live.Links.delaying;
import static io.diflo.node.live.Links.editing;
import static io.diflo.node.live.Links.joints;
import static io.diflo.node.live.Links.restamping;
import static io.diflo.node.live.Links.with;
import static io.diflo.node.live.Links.without;
import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.Message;
import io.diflo.node.TrainedRover;
import io.diflo.node.output.Output;
import io.diflo.node.ros.Qos;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The times here are those in docs/safety.md. */
class BrokenInputTest {
  private static final long SECOND = 1_000_000_000;

  @TempDir Path state;

  /** The model sees nothing wrong, so each stop is owed to the checks on the input alone. */
  private Rig rig(String... rosArguments) {
    Rig rig = new Rig(state, rosArguments);
    rig.field = Fields.AT_HOME;
    return rig;
  }

  private void assertStops(
      Function<Delivery, List<Delivery>> fault, double seconds, String reason, String detail) {
    // The fault begins on a tick of the grid, and between two.
    for (double phaseSeconds : new double[] {0, 0.01}) {
      try (Rig rig = rig().warmedUp()) {
        rig.drive(phaseSeconds);
        rig.link = fault;
        rig.drive(seconds);
        assertThat(rig.awaitStop(reason).text("detail")).contains(detail);
        assertHoldsAndThenReleases(rig, () -> rig.link = List::of);
      }
    }
  }

  private static void assertHoldsAndThenReleases(Rig rig, Runnable repair) {
    rig.forget();
    rig.request("reset");
    rig.drive(1);
    assertThat(rig.stops()).containsExactly(true);
    repair.run();
    rig.drive(0.5);
    rig.awaitClear();
  }

  @Test
  void holdsTheStopUntilEveryTopicHasArrived() {
    try (Rig rig = rig()) {
      rig.link = without("/odom");
      rig.drive(1);
      assertThat(rig.awaitStop("warming_up").text("detail")).contains("/odom");
      assertThat(rig.stops()).containsExactly(true);
    }
  }

  @Test
  void stopsWithin340MsWhenOneTopicGoesSilent() {
    assertStops(without("/odom"), 0.34, "stale_input", "/odom");
  }

  @Test
  void stopsWithin290MsWhenEveryTopicGoesSilent() {
    assertStops(d -> List.of(), 0.29, "stale_input", "no value of");
  }

  @Test
  void stopsWithin340MsWhenOneJointGoesSilentWhileTheOtherKeepsPublishing() {
    assertStops(editing("/joint_states", m -> joints(m, 0)), 0.34, "stale_input", "right_wheel");
  }

  @Test
  void stopsWithinASecondWhenADriverRepeatsOldValuesUnderFreshStamps() {
    Map<String, Message> last = new HashMap<>();
    Function<Delivery, List<Delivery>> frozen =
        d -> {
          Message old = last.computeIfAbsent(d.topic(), topic -> d.message());
          long stampNanos = d.message().stampNanos().orElseThrow();
          return List.of(Delivery.of(d.topic(), 0, with(old, "header", b -> b.stamp(stampNanos))));
        };
    assertStops(frozen, 0.56, "stale_input", "has repeated one value");
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 1e300})
  void stopsAtTheNextTickWhenASelectedValueIsNotFinite(double value) {
    var fault =
        editing("/imu", m -> with(m, "angular_velocity", b -> b.set("angular_velocity.z", value)));
    assertStops(fault, 0.02, "invalid_input", "angular_velocity.z");
  }

  @Test
  void stopsAtOnceOnAMalformedMessage() {
    var fault =
        editing("/joint_states", m -> with(m, "velocity", b -> b.set("velocity", new double[3])));
    try (Rig rig = rig().warmedUp()) {
      rig.link = fault;
      rig.drive(0.02);
      assertThat(rig.awaitStop("invalid_input").text("detail"))
          .startsWith("malformed message on /joint_states");
      assertHoldsAndThenReleases(rig, () -> rig.link = List::of);
    }
  }

  @Test
  void stopsWithin290MsWhenAllStampsFreeze() {
    assertStops(
        restamping("/", stamp -> TrainedRover.START_NANOS + SECOND), 0.29, "clock", "stand still");
  }

  @Test
  void stopsWithin340MsWhenOneTopicsStampsFreeze() {
    assertStops(
        restamping("/odom", stamp -> TrainedRover.START_NANOS + SECOND), 0.34, "clock", "behind");
  }

  @Test
  void stopsAtOnceWhenStampsJumpBack() {
    assertStops(restamping("/", stamp -> stamp - 5 * SECOND), 0.01, "clock", "stamps on");
  }

  @ParameterizedTest
  @ValueSource(longs = {-3600, 3600})
  void stopsAtOnceWhenStampsJumpToAnotherClockAndStaysStopped(long seconds) {
    assertStops(restamping("/", stamp -> stamp + seconds * SECOND), 0.01, "clock", "stamps on");
  }

  @Test
  void inputThatGetsLaterStillGivesNoAllClear() {
    try (Rig rig = rig()) {
      rig.link = restamping("/", stamp -> stamp - 31 * SECOND);
      rig.drive(1);
      rig.link = restamping("/", stamp -> stamp - 101 * SECOND);
      rig.drive(1);

      rig.awaitStatus(status -> status.text("detail").contains("101.00 s old"));
      assertThat(rig.stops()).containsExactly(true);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 100})
  void anotherClockIsAcceptedAtTheStartAndAnyGrowthOfItsDelayIsAStop(long seconds) {
    try (Rig rig = rig()) {
      var recorded = restamping("/", stamp -> stamp - 3600 * SECOND);
      rig.link = recorded;
      rig.warmedUp();
      rig.link = restamping("/", stamp -> stamp - (3600 + seconds) * SECOND);
      rig.drive(0.1);

      rig.awaitStatus(status -> status.text("detail").contains("behind since the start"));
      assertHoldsAndThenReleases(rig, () -> rig.link = recorded);
    }
  }

  @Test
  void inputThatResumesAfterAPauseIsTrustedOnlyAfterAFreshHistory() {
    try (Rig rig = rig().warmedUp()) {
      rig.link = d -> List.of();
      rig.drive(2);
      rig.listen(Output.PREDICTION);
      rig.link = List::of;
      long resumedNanos = rig.rover.nowNanos();
      rig.drive(0.5);
      rig.awaitClear();

      assertThat(rig.heard("prediction"))
          .isNotEmpty()
          .allMatch(p -> p.stampNanos().orElseThrow() > resumedNanos);
    }
  }

  @Test
  void neverClearsOnInputThatIsTwoSecondsLateFromTheStart() {
    try (Rig rig = rig()) {
      rig.link = delaying(2 * SECOND);
      rig.drive(4);
      assertThat(rig.awaitStop("clock").text("detail")).contains("max_input_delay");
      assertThat(rig.stops()).containsExactly(true);
    }
  }

  @Test
  void neverClearsOnStampsSoFarAheadThatTheyWouldHideADelay() {
    try (Rig rig = rig()) {
      rig.link = restamping("/", stamp -> stamp + 10 * SECOND);
      rig.drive(1);
      assertThat(rig.awaitStop("clock").text("detail")).contains("10.00 s in the future");
      assertThat(rig.stops()).containsExactly(true);
    }
  }

  @Test
  void acceptsAConstantDelayThatTheUserAllows() {
    try (Rig rig = rig("-p", "max_input_delay:=3")) {
      rig.link = delaying(2 * SECOND);
      rig.drive(3);
      rig.awaitClear();
    }
  }

  @Test
  void stopsOnceAQueueThatKeepsGrowingIsHalfASecondLong() {
    long fromNanos = TrainedRover.START_NANOS + SECOND;
    assertStops(
        restamping("/", stamp -> fromNanos + (stamp - fromNanos) / 2), 1.04, "clock", "old");
  }

  @Test
  void givesNoAllClearFromTheOldPartOfABacklog() {
    try (Rig rig = rig().warmedUp()) {
      rig.driveUnwatched(0.2);
      rig.awaitStop("overrun");
      rig.forget();
      rig.link =
          editing(
              "/imu",
              m -> with(m, "angular_velocity", b -> b.set("angular_velocity.z", Double.NaN)));
      rig.driveUnwatched(0.04);
      rig.turn();
      rig.awaitStop("invalid_input");
      assertThat(rig.stops()).containsExactly(true);
    }
  }

  @Test
  void givesNoAllClearFromABacklogWhoseNewestMessagesWereLost() {
    try (Rig rig = rig().warmedUp()) {
      rig.driveUnwatched(1);
      rig.link = d -> List.of();
      rig.driveUnwatched(2);
      rig.awaitStop("overrun");
      rig.forget();
      rig.drive(0.1);
      rig.awaitStop("clock");
      assertThat(rig.stops()).containsExactly(true);
    }
  }

  @Test
  void warnsOfSimulatedStampsOnAWallClock() {
    try (Rig rig = rig()) {
      rig.listen("/diagnostics", "diagnostic_msgs/DiagnosticArray", Qos.RELIABLE);
      rig.link = restamping("/", stamp -> stamp - TrainedRover.START_NANOS);
      rig.warmedUp();
      rig.drive(1.1);
      Message diagnosis = Rig.last(rig.heard("/diagnostics")).messages("status").get(0);
      assertThat(diagnosis.integer("level")).isEqualTo(1);
      assertThat(diagnosis.text("message")).contains("look simulated", "use_sim_time:=true");
    }
  }

  private Rig simulated() {
    Rig rig = rig("-p", "use_sim_time:=true");
    rig.wallLeadNanos = 10 * SECOND;
    rig.clock = nanos -> nanos;
    return rig.warmedUp();
  }

  @Test
  void neverClearsOnSimTimeWithoutAClock() {
    try (Rig rig = rig("-p", "use_sim_time:=true")) {
      rig.drive(0.5);
      assertThat(rig.awaitStop("clock").text("detail")).contains("no time has arrived on /clock");
      assertThat(rig.stops()).containsExactly(true);
    }
  }

  @Test
  void stopsWithin500MsWhenTheClockDiesThoughStatesKeepComing() {
    try (Rig rig = simulated()) {
      rig.clock = nanos -> -1;
      rig.drive(0.5);
      assertThat(rig.awaitStop("clock").text("detail")).contains("/clock stands still");
      assertHoldsAndThenReleases(rig, () -> rig.clock = nanos -> nanos);
    }
  }

  @Test
  void stopsWithin500MsWhenTheSimulatorPauses() {
    try (Rig rig = simulated()) {
      long pausedNanos = rig.rover.nowNanos();
      rig.clock = nanos -> pausedNanos;
      rig.link = d -> List.of();
      rig.drive(0.5);
      rig.awaitStop("clock");
      rig.clock = nanos -> nanos - SECOND / 2;
      rig.link = restamping("/", stamp -> stamp - SECOND / 2);
      rig.drive(0.5);
      rig.awaitClear();
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {-5, 5})
  void stopsAtOnceWhenTheClockJumpsAndStartsAfresh(long seconds) {
    try (Rig rig = simulated()) {
      rig.clock = nanos -> nanos + seconds * SECOND;
      rig.link = restamping("/", stamp -> stamp + seconds * SECOND);
      rig.drive(0.01);
      assertThat(rig.awaitStop("clock").text("detail")).contains("/clock jumped");
      rig.drive(0.5);
      rig.awaitClear();
    }
  }

  @Test
  void stillNoticesSilenceAfterTheWallClockIsSetBack() {
    try (Rig rig = rig().warmedUp()) {
      rig.wallLeadNanos = -3600 * SECOND;
      rig.link = d -> List.of();
      rig.drive(0.29);
      rig.awaitStop("clock");
    }
  }
}
