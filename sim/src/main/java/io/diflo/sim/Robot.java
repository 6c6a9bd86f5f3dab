package io.diflo.sim;

import io.diflo.msgs.error.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/** The simulated robots. A seed picks the route, the noise, and that day's mass and friction. */
public enum Robot {
  /**
   * A 30 kg differential-drive base that roams at up to 1 m/s. It publishes {@code /joint_states}
   * and {@code /odom} at 50 Hz and {@code /imu} at 100 Hz.
   */
  ROVER,
  /**
   * An arm of 0.8 m reach whose {@code waist}, {@code shoulder} and {@code elbow} move between
   * waypoints at up to 1.5 rad/s. It publishes {@code /joint_states} at 100 Hz.
   */
  ARM;

  /** Starts a healthy run, at rest. */
  public Simulation start(long seed, long startNanos) {
    var random = new SplittableRandom(seed);
    var faults = new Faults(this);
    Mechanism machine =
        switch (this) {
          case ROVER -> new Rover(random.split(), faults);
          case ARM -> new Arm(random.split(), faults);
        };
    return new Run(machine, faults, random, startNanos);
  }

  /**
   * Starts a run that equals the healthy one of the same seed until the fault's onset.
   *
   * @throws BadInputException if this robot lacks the fault's kind or target
   */
  public Simulation start(long seed, long startNanos, Fault fault) {
    Simulation simulation = start(seed, startNanos);
    simulation.inject(fault);
    return simulation;
  }

  /** The kinds of fault that this robot can have. */
  public List<Fault.Kind> kinds() {
    return Arrays.stream(Fault.Kind.values()).filter(kind -> !targets(kind).isEmpty()).toList();
  }

  /** The targets of sensor faults, each written {@code <topic>/<field path>}. */
  public List<String> sensorChannels() {
    return switch (this) {
      case ROVER -> Rover.CHANNELS;
      case ARM -> Arm.CHANNELS;
    };
  }

  /** The part or channel of this robot that a fault strikes. */
  String targetOf(Fault fault) {
    List<String> known = targets(fault.kind());
    if (known.isEmpty()) {
      throw lacks("fault " + spoken(fault.kind()), kinds().stream().map(Robot::spoken).toList());
    }
    String target = fault.target().orElse(defaultTarget(fault.kind()));
    if (!known.contains(target)) {
      throw lacks(spoken(fault.kind()) + " target " + target, known);
    }
    return target;
  }

  private List<String> targets(Fault.Kind kind) {
    return switch (kind) {
      case PAYLOAD -> this == ROVER ? Rover.WHEELS : List.of(Arm.ELBOW);
      case FRICTION, WEAK_ACTUATOR, COLLISION -> this == ROVER ? Rover.WHEELS : Arm.JOINTS;
      case WHEEL_SLIP -> this == ROVER ? Rover.WHEELS : List.of();
      case SENSOR_BIAS, SENSOR_DRIFT, SENSOR_FREEZE -> sensorChannels();
    };
  }

  private String defaultTarget(Fault.Kind kind) {
    return switch (kind) {
      case SENSOR_BIAS, SENSOR_DRIFT, SENSOR_FREEZE ->
          this == ROVER ? "/imu/angular_velocity.z" : "/joint_states/effort[elbow]";
      default -> this == ROVER ? Rover.LEFT_WHEEL : Arm.ELBOW;
    };
  }

  private BadInputException lacks(String what, List<String> known) {
    return new BadInputException(
        "the %s has no %s (it has %s)".formatted(spoken(this), what, String.join(", ", known)));
  }

  private static String spoken(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
