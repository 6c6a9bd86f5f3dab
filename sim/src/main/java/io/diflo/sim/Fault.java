package io.diflo.sim;

import io.diflo.msgs.error.BadInputException;
import java.util.Optional;

/**
 * Something that goes wrong with a simulated robot. All but a collision last to the end of the run.
 *
 * @param kind what goes wrong
 * @param onsetSeconds when it begins, counted from the simulation's start
 * @param size from 0 to 10, where 1 is a moderate fault that an engineer would want caught
 * @param target a wheel or joint, by default {@code left_wheel} or {@code elbow}; for a sensor
 *     fault one of {@link Robot#sensorChannels()}, by default {@code /imu/angular_velocity.z} or
 *     {@code /joint_states/effort[elbow]}
 */
public record Fault(Kind kind, double onsetSeconds, double size, Optional<String> target) {
  private static final int MAX_SIZE = 10;

  /** What goes wrong, each described at size 1. Effects grow in proportion unless stated. */
  public enum Kind {
    /** An unexpected load: 10 kg over a wheel of the 30 kg rover, or 1 kg in the arm's tool. */
    PAYLOAD,
    /** A worn gearbox: three times the dry and viscous friction on a wheel, twice on a joint. */
    FRICTION,
    /**
     * A motor delivers 60% (0.6^size) of the torque asked of it. Its effort, which a drive infers
     * from the current, shows what was asked.
     */
    WEAK_ACTUATOR,
    /**
     * A wheel covers 80% (0.8^size) of the ground that it should, so the rover veers while its
     * encoders report the intended route. Sets in over 0.5 s.
     */
    WHEEL_SLIP,
    /**
     * One half-sine contact force: 250 N for 0.15 s backwards on the rover, in line with a wheel,
     * or 80 N for 0.2 s across the far end of the link that a joint turns.
     */
    COLLISION,
    /**
     * A reading is too high by a constant. On the rover: 0.2 rad, 1 rad/s or 0.5 N·m at a wheel,
     * 0.15 rad/s or 0.5 m/s² at the IMU. On the arm: 0.1 rad, 0.15 rad/s or 4 N·m. As with every
     * sensor fault, odometry inherits the error and the motor controllers do not.
     */
    SENSOR_BIAS,
    /** A reading's error grows steadily, by that of {@link #SENSOR_BIAS} every 10 s. */
    SENSOR_DRIFT,
    /** A reading repeats its last value in fresh messages. Any size above zero does the same. */
    SENSOR_FREEZE
  }

  /** Throws {@link BadInputException} if the onset or the size is out of range. */
  public Fault {
    if (!Double.isFinite(onsetSeconds) || onsetSeconds < 0) {
      throw new BadInputException("a fault's onset must be 0 s or later, not " + onsetSeconds);
    }
    if (!(size >= 0 && size <= MAX_SIZE)) {
      throw new BadInputException("a fault's size must be from 0 to " + MAX_SIZE + ", not " + size);
    }
  }
}
