package io.diflo.node.mqtt;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.msgs.fleet.Header;
import io.diflo.msgs.fleet.Score;
import io.diflo.msgs.fleet.Verdict;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RobotTrackerTest {
  private static final long EPOCH_MILLIS = 1_700_000_000_000L;

  private final RobotTracker robot = new RobotTracker("r");

  @Test
  void anAllClearAndItsRiskLastOneSecond() {
    robot.hear(clear(1, EPOCH_MILLIS), at(0));
    robot.hear(Score.newBuilder().setRisk(0.5).build(), at(0));
    assertThat(reasonAt(1000)).isEmpty();
    assertThat(robot.statusAt(at(1000)).risk()).hasValue(0.5);
    assertThat(reasonAt(1001)).hasValue("silent");
    assertThat(robot.statusAt(at(1001)).risk()).isEmpty();
  }

  @Test
  void aRetainedAllClearIsNone() {
    robot.recall(clear(1, EPOCH_MILLIS));
    assertThat(reasonAt(0)).hasValue("silent");
    robot.hear(clear(1, EPOCH_MILLIS + 1), at(1));
    robot.recall(clear(1, EPOCH_MILLIS + 2));
    assertThat(reasonAt(2)).hasValue("silent");
  }

  @ParameterizedTest
  @ValueSource(longs = {EPOCH_MILLIS - 1001, EPOCH_MILLIS + 1001, 0, Long.MIN_VALUE})
  void anAllClearFromAnotherTimeIsNone(long sentMillis) {
    robot.hear(clear(1, sentMillis), at(0));
    assertThat(reasonAt(0)).hasValue("late");
  }

  @Test
  void aStateFromALaterVersionIsNoAllClear() {
    robot.hear(clear(1, EPOCH_MILLIS).toBuilder().setStateValue(7).build(), at(0));
    assertThat(reasonAt(0)).isPresent();
  }

  @Test
  void aNodeEndsItsOwnStopAtOnceButNotThatOfAnotherWithItsName() {
    Verdict stop =
        clear(1, EPOCH_MILLIS).toBuilder().setState(Verdict.State.STOP).setReason("clock").build();
    robot.hear(stop, at(0));
    robot.hear(clear(1, EPOCH_MILLIS), at(10));
    assertThat(reasonAt(10)).isEmpty();
    robot.hear(clear(2, EPOCH_MILLIS), at(20));
    assertThat(reasonAt(20)).hasValue("clock");
    assertThat(reasonAt(1001)).isEmpty();
  }

  private Optional<String> reasonAt(long millis) {
    return robot.statusAt(at(millis)).reason();
  }

  private static RobotTracker.Time at(long millis) {
    return new RobotTracker.Time(millis, EPOCH_MILLIS + millis);
  }

  private static Verdict clear(long session, long unixMillis) {
    return Verdict.newBuilder()
        .setHeader(Header.newBuilder().setSession(session).setUnixMillis(unixMillis))
        .setState(Verdict.State.CLEAR)
        .build();
  }
}
