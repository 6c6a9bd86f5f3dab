package io.diflo.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.diflo.msgs.schema.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RoverTest {
  private static final String GYRO = "/imu/angular_velocity.z";
  private static final String FORWARD = "/imu/linear_acceleration.x";

  @Test
  void odometryFollowsTheTruePose() {
    var rover = new Rover(new SplittableRandom(1), new Faults(Robot.ROVER));
    List<Message> odometry = new ArrayList<>();
    double x = 0;
    double y = 0;
    double heading = 0;
    for (int tick = 1; tick <= 30_000; tick++) {
      rover.tick(false);
      Sides speed = rover.groundSpeed();
      heading += (speed.right() - speed.left()) / 0.5 * Mechanism.TICK_SECONDS;
      x += (speed.left() + speed.right()) / 2 * Math.cos(heading) * Mechanism.TICK_SECONDS;
      y += (speed.left() + speed.right()) / 2 * Math.sin(heading) * Mechanism.TICK_SECONDS;
      if (tick % 10 == 0) {
        rover.publish(
            tick / 5,
            (topic, message) -> {
              if (topic.equals("/odom")) {
                odometry.add(message.build());
              }
            });
      }
    }
    Message pose = odometry.get(odometry.size() - 1).message("pose.pose");
    assertThat(Math.hypot(x, y)).isGreaterThan(1);
    assertThat(pose.number("position.x")).isCloseTo(x, within(0.02));
    assertThat(pose.number("position.y")).isCloseTo(y, within(0.02));
    assertThat(pose.number("orientation.z")).isCloseTo(Math.sin(heading / 2), within(0.001));
  }

  @Test
  void theAccelerometerReadsGravityAndIntegratesToTheWheelsSpeed() {
    SensorLog trace = SensorLog.of(Robot.ROVER, 1, 2);
    double[] forward = trace.channel(FORWARD);
    int last = forward.length - 1;
    double speed = (rim(trace, "left_wheel", last) + rim(trace, "right_wheel", last)) / 2;
    assertThat(Math.abs(speed)).isGreaterThan(0.2);
    assertThat(SensorLog.statistics(forward).getSum() / SensorLog.HZ)
        .isCloseTo(speed, within(0.06));
    assertThat(SensorLog.statistics(trace.channel("/imu/linear_acceleration.z")).getAverage())
        .isCloseTo(9.81, within(0.06));
  }

  @Test
  void slipKeepsEveryVelocityEffortAndImuChannelInsideItsNormalRange() {
    List<SensorLog> normal =
        LongStream.range(0, 3).mapToObj(s -> SensorLog.of(Robot.ROVER, s, 600)).toList();
    List<String> channels =
        Robot.ROVER.sensorChannels().stream().filter(name -> !name.contains("position")).toList();
    for (int seed = 10; seed < 13; seed++) {
      SensorLog slipping =
          SensorLog.of(Robot.ROVER, seed, 30, SensorLog.fault(Fault.Kind.WHEEL_SLIP, 5));
      for (String channel : channels) {
        var range = new DoubleSummaryStatistics();
        normal.forEach(trace -> range.combine(SensorLog.statistics(trace.channel(channel))));
        var seen = SensorLog.statistics(slipping.channel(channel));
        // Any new run, healthy too, can edge past an old extreme by a draw of sensor noise.
        double noise = 0.01 * (range.getMax() - range.getMin());
        assertThat(seen.getMin()).as(channel).isGreaterThan(range.getMin() - noise);
        assertThat(seen.getMax()).as(channel).isLessThan(range.getMax() + noise);
      }
    }
  }

  @Test
  void slipSetsTheGyroAgainstTheEncodersInEverySecondOfDriving() {
    var normal = yawMismatchBySecond(SensorLog.of(Robot.ROVER, 1, 300));
    var slipping =
        yawMismatchBySecond(
            SensorLog.of(Robot.ROVER, 2, 300, SensorLog.fault(Fault.Kind.WHEEL_SLIP, 0)));
    assertThat(slipping.getCount()).isGreaterThan(100);
    assertThat(slipping.getMin()).isGreaterThan(2 * normal.getMax());
  }

  @Test
  void aWeakMotorNeedsMoreEffortForTheSameRoute() {
    assertThat(leftJoules(SensorLog.fault(Fault.Kind.WEAK_ACTUATOR, 0)))
        .isCloseTo(leftJoules() / 0.6, withinPercentage(3));
  }

  @Test
  void aPayloadCostsItsRollingResistance() {
    double metres = Arrays.stream(leftSpeeds()).map(Math::abs).sum() * 0.1 / SensorLog.HZ;
    assertThat(leftJoules(SensorLog.fault(Fault.Kind.PAYLOAD, 0)) - leftJoules())
        .isCloseTo(0.02 * 10 * 9.81 * metres, withinPercentage(10));
  }

  @Test
  void aWornGearboxWastesThreeTimesAsMuch() {
    double nominalJoules =
        Arrays.stream(leftSpeeds()).map(w -> 0.15 * Math.abs(w) + 0.03 * w * w).sum()
            / SensorLog.HZ;
    assertThat(leftJoules(SensorLog.fault(Fault.Kind.FRICTION, 0)) - leftJoules())
        .isCloseTo(2 * nominalJoules, withinPercentage(10));
  }

  @Test
  void aCollisionJoltsTheBaseBackwardsAndTurnsItTowardsTheStruckSide() {
    Simulation simulation = Robot.ROVER.start(1, 0, SensorLog.fault(Fault.Kind.COLLISION, 1));
    simulation.setStopped(true);
    SensorLog trace = new SensorLog(Robot.ROVER, simulation, 3);
    // 250 N on 34 kg gives 7.4 m/s², of which the motors can hold back up to 2.9.
    assertThat(SensorLog.statistics(trace.channel(FORWARD)).getMin()).isBetween(-7.4, -4.5);
    assertThat(SensorLog.statistics(trace.channel(GYRO)).getMax()).isGreaterThan(1);
    assertThat(simulation.speed()).isLessThan(0.01);
  }

  private static double rim(SensorLog trace, String wheel, int sample) {
    return 0.1 * trace.joint("velocity", wheel)[sample];
  }

  /** The mean mismatch, in rad/s, of each second throughout which some wheel rolls. */
  private static DoubleSummaryStatistics yawMismatchBySecond(SensorLog trace) {
    IntPredicate driving =
        i -> Math.hypot(rim(trace, "left_wheel", i), rim(trace, "right_wheel", i)) > 0.15;
    return trace
        .samples()
        .filter(
            i -> i % SensorLog.HZ == 0 && IntStream.range(i, i + SensorLog.HZ).allMatch(driving))
        .mapToDouble(
            i ->
                IntStream.range(i, i + SensorLog.HZ).mapToDouble(j -> yawMismatch(trace, j)).sum()
                    / SensorLog.HZ)
        .summaryStatistics();
  }

  private static double yawMismatch(SensorLog trace, int sample) {
    double byEncoders =
        (rim(trace, "right_wheel", sample) - rim(trace, "left_wheel", sample)) / 0.5;
    return Math.abs(trace.channel(GYRO)[sample] - byEncoders);
  }

  private static double[] leftSpeeds() {
    return SensorLog.of(Robot.ROVER, 1, 120).joint("velocity", "left_wheel");
  }

  /** The work that the left motor seems to do in two minutes. */
  private static double leftJoules(Fault... faults) {
    SensorLog trace = SensorLog.of(Robot.ROVER, 1, 120, faults);
    double[] effort = trace.joint("effort", "left_wheel");
    double[] speed = trace.joint("velocity", "left_wheel");
    return trace.samples().mapToDouble(i -> effort[i] * speed[i]).sum() / SensorLog.HZ;
  }
}
