package io.diflo.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SensorFaultTest {
  @Test
  void aBiasAddsAConstant() {
    double[] healthy = SensorLog.of(Robot.ARM, 1, 5).joint("effort", "elbow");
    double[] biased =
        SensorLog.of(Robot.ARM, 1, 5, SensorLog.fault(Fault.Kind.SENSOR_BIAS, 0))
            .joint("effort", "elbow");
    assertThat(biased)
        .containsExactly(Arrays.stream(healthy).map(value -> value + 4).toArray(), within(1e-9));
  }

  @Test
  void aDriftGrowsByOneBiasEveryTenSeconds() {
    String gyro = "/imu/angular_velocity.z";
    double[] healthy = SensorLog.of(Robot.ROVER, 1, 23).channel(gyro);
    double[] drifting =
        SensorLog.of(Robot.ROVER, 1, 23, SensorLog.fault(Fault.Kind.SENSOR_DRIFT, 2)).channel(gyro);
    assertThat(drifting[12 * SensorLog.HZ] - healthy[12 * SensorLog.HZ])
        .isCloseTo(0.15, within(0.001));
    assertThat(drifting[22 * SensorLog.HZ] - healthy[22 * SensorLog.HZ])
        .isCloseTo(0.30, within(0.001));
  }

  @ParameterizedTest
  @EnumSource
  void aFreezeHoldsItsChannelAndLeavesTheOthersAlone(Robot robot) {
    SensorLog healthy = SensorLog.of(robot, 1, 2);
    for (String target : robot.sensorChannels()) {
      var freeze = new Fault(Fault.Kind.SENSOR_FREEZE, 1, 1, Optional.of(target));
      SensorLog frozen = SensorLog.of(robot, 1, 2, freeze);
      for (String channel : robot.sensorChannels()) {
        double[] expected = healthy.channel(channel).clone();
        if (channel.equals(target)) {
          Arrays.fill(expected, SensorLog.HZ, expected.length, expected[SensorLog.HZ - 1]);
        }
        assertThat(frozen.channel(channel)).as("%s with %s", channel, freeze).isEqualTo(expected);
      }
    }
  }
}
