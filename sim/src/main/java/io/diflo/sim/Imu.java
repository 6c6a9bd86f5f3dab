package io.diflo.sim;

import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** A six-axis IMU midway between the rover's wheels: x forward, y left, z up. */
final class Imu {
  static final String TOPIC = "/imu";
  private static final MessageType TYPE = BuiltInTypes.get("sensor_msgs/msg/Imu");
  private static final Sensor.Spec GYRO = new Sensor.Spec(0.004, 0.002, 0.15);
  private static final Sensor.Spec ACCELEROMETER = new Sensor.Spec(0.03, 0.02, 0.5);
  private static final double[] NO_ESTIMATE = {-1, 0, 0, 0, 0, 0, 0, 0, 0};

  /** An axis, and the standard deviation of what the floor shakes into it at 1 m/s. */
  private enum Axis {
    ROLL("angular_velocity.x", GYRO, 0.02),
    PITCH("angular_velocity.y", GYRO, 0.02),
    YAW("angular_velocity.z", GYRO, 0.008),
    FORWARD("linear_acceleration.x", ACCELEROMETER, 0.08),
    LEFT("linear_acceleration.y", ACCELEROMETER, 0.08),
    UP("linear_acceleration.z", ACCELEROMETER, 0.25);

    private final String field;

    @SuppressWarnings("ImmutableEnumChecker") // A record of doubles.
    private final Sensor.Spec spec;

    private final double vibration;

    Axis(String field, Sensor.Spec spec, double vibration) {
      this.field = field;
      this.spec = spec;
      this.vibration = vibration;
    }

    String channel() {
      return TOPIC + "/" + field;
    }
  }

  private record Input(Axis axis, Sensor sensor) {}

  private final RandomGenerator random;
  private final List<Input> inputs;

  Imu(RandomGenerator random, Faults faults) {
    this.random = random;
    this.inputs =
        Stream.of(Axis.values())
            .map(axis -> new Input(axis, new Sensor(axis.channel(), axis.spec, random, faults)))
            .toList();
  }

  static Stream<String> channels() {
    return Stream.of(Axis.values()).map(Axis::channel);
  }

  /** Measures a base whose wheels have these ground speeds (m/s) and accelerations (m/s²). */
  Message.Builder read(Sides speed, Sides acceleration) {
    Message.Builder message =
        Message.builder(TYPE)
            .set("header.frame_id", "imu_link")
            .set("orientation_covariance", NO_ESTIMATE);
    double rollingSpeed = (Math.abs(speed.left()) + Math.abs(speed.right())) / 2;
    for (Input input : inputs) {
      double motion =
          switch (input.axis()) {
            case ROLL, PITCH -> 0;
            case YAW -> speed.turn();
            case FORWARD -> acceleration.forward();
            case LEFT -> speed.forward() * speed.turn();
            case UP -> Mechanism.GRAVITY;
          };
      double vibration = input.axis().vibration * rollingSpeed * random.nextGaussian();
      message.set(input.axis().field, input.sensor().read(motion + vibration));
    }
    return message;
  }
}
