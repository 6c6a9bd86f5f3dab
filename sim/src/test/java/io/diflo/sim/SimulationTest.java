package io.diflo.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.error.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SimulationTest {
  @ParameterizedTest
  @EnumSource
  void theSameSeedGivesTheSameBytesAndAnotherDoesNot(Robot robot) {
    assertThat(bytes(robot.start(1, 0), 300))
        .isEqualTo(bytes(robot.start(1, 0), 300))
        .isNotEqualTo(bytes(robot.start(2, 0), 300));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {"ROVER; {/imu=100, /joint_states=50, /odom=50}", "ARM; {/joint_states=100}"})
  void publishesAtItsRatesAndDeliversInOrder(Robot robot, String countsInOneSecond) {
    long startNanos = 1_700_000_000_000_000_000L;
    Simulation simulation = robot.start(1, startNanos);
    Map<String, Integer> counts = new TreeMap<>();
    List<Long> received = new ArrayList<>();
    for (int step = 0; step < 100; step++) {
      for (Delivery delivery : simulation.step()) {
        counts.merge(delivery.topic(), 1, Integer::sum);
        received.add(delivery.receivedNanos());
        assertThat(delivery.message().stampNanos()).hasValue(simulation.nowNanos());
        assertThat(delivery.receivedNanos() - simulation.nowNanos())
            .isBetween(1_000_000L, 3_000_000L);
      }
    }
    assertThat(simulation.nowNanos()).isEqualTo(startNanos + 1_000_000_000);
    assertThat(counts).hasToString(countsInOneSecond);
    assertThat(received).isSorted();
  }

  @ParameterizedTest
  @EnumSource
  void restsWithinSixTenthsOfASecondOfAStopAndResumesOnRelease(Robot robot) {
    for (int seed = 0; seed < 10; seed++) {
      Simulation simulation = robot.start(seed, 0);
      for (int step = 0; step < 60_000 && simulation.speed() < 0.9; step++) {
        simulation.step();
      }
      assertThat(simulation.speed()).isGreaterThanOrEqualTo(0.9);

      simulation.setStopped(true);
      double[] speeds = new SensorLog(robot, simulation, 3).speeds();
      double[] settled = Arrays.copyOfRange(speeds, 29, speeds.length);
      assertThat(SensorLog.statistics(settled).getMax()).isLessThan(0.02);

      simulation.setStopped(false);
      assertThat(SensorLog.statistics(new SensorLog(robot, simulation, 30).speeds()).getMax())
          .isGreaterThan(0.3);
    }
  }

  @ParameterizedTest
  @EnumSource
  void tenNormalMinutesAreMostlyMotionButHoldHardStopsAndLongRests(Robot robot) {
    SensorLog trace = SensorLog.of(robot, 1, 600);
    double[] speeds = trace.speeds();
    // Ordinary slowing takes over 0.6 s from this speed on the rover, and 0.2 s on the arm.
    int lag = robot == Robot.ROVER ? 15 : 6;
    int hardStops = 0;
    int longestRest = 0;
    int rest = 0;
    for (int i = lag; i < speeds.length; i++) {
      rest = speeds[i] < 0.05 ? rest + 1 : 0;
      longestRest = Math.max(longestRest, rest);
      hardStops += rest == 1 && speeds[i - lag] > 0.5 ? 1 : 0;
    }
    assertThat(hardStops).isGreaterThanOrEqualTo(10);
    assertThat(longestRest).isGreaterThan(8 * SensorLog.HZ);
    assertThat(trace.samples().filter(i -> speeds[i] > 0.05).count())
        .isGreaterThan(speeds.length * 6L / 10);
  }

  @ParameterizedTest
  @EnumSource
  void everyFaultChangesNothingBeforeItsOnsetAndSomethingAfter(Robot robot) {
    Simulation healthy = robot.start(1, 0);
    List<String> before = bytes(healthy, 200);
    List<String> after = bytes(healthy, 100);
    for (Fault.Kind kind : robot.kinds()) {
      Simulation faulty = robot.start(1, 0, SensorLog.fault(kind, 2));
      assertThat(bytes(faulty, 200)).as("before %s", kind).isEqualTo(before);
      assertThat(bytes(faulty, 100)).as("after %s", kind).isNotEqualTo(after);
    }
  }

  @ParameterizedTest
  @EnumSource
  void theLargestFaultsLeaveEveryReadingFinite(Robot robot) {
    for (Fault.Kind kind : robot.kinds()) {
      SensorLog trace = SensorLog.of(robot, 1, 20, new Fault(kind, 2, 10, Optional.empty()));
      for (String channel : robot.sensorChannels()) {
        assertThat(SensorLog.statistics(trace.channel(channel)).getSum()).as("%s", kind).isFinite();
      }
    }
  }

  @Test
  void aFaultInjectedAfterItsOnsetBeginsAtOnce() {
    Simulation planned = Robot.ARM.start(1, 0, SensorLog.fault(Fault.Kind.COLLISION, 2));
    Simulation late = Robot.ARM.start(1, 0);
    bytes(planned, 200);
    bytes(late, 200);
    late.inject(SensorLog.fault(Fault.Kind.COLLISION, 0));
    assertThat(bytes(late, 50)).isEqualTo(bytes(planned, 50));
  }

  @Test
  void refusesAKindThatTheRobotLacksAndListsThoseItHas() {
    assertThatThrownBy(() -> Robot.ARM.start(1, 0, SensorLog.fault(Fault.Kind.WHEEL_SLIP, 0)))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("the arm has no fault wheel_slip (it has payload, friction, ");
  }

  @Test
  void refusesATargetThatTheRobotLacksAndListsThoseItHas() {
    var fault = new Fault(Fault.Kind.FRICTION, 0, 1, Optional.of("elbow"));
    assertThatThrownBy(() -> Robot.ROVER.start(1, 0, fault))
        .isInstanceOf(BadInputException.class)
        .hasMessage("the rover has no friction target elbow (it has left_wheel, right_wheel)");
  }

  @ParameterizedTest
  @CsvSource({"-1, 1, onset", "NaN, 1, onset", "0, -1, size", "0, 11, size", "0, NaN, size"})
  void refusesAnOnsetOrSizeOutOfRange(double onsetSeconds, double size, String culprit) {
    assertThatThrownBy(() -> new Fault(Fault.Kind.PAYLOAD, onsetSeconds, size, Optional.empty()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(culprit);
  }

  private static List<String> bytes(Simulation simulation, int steps) {
    List<String> lines = new ArrayList<>();
    for (int step = 0; step < steps; step++) {
      for (Delivery delivery : simulation.step()) {
        lines.add(delivery.receivedNanos() + " " + HexFormat.of().formatHex(delivery.cdr()));
      }
    }
    return lines;
  }
}
