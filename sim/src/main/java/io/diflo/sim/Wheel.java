package io.diflo.sim;

import java.util.random.RandomGenerator;

/** One of the rover's driven wheels, with the load that it carries and its grip on the floor. */
final class Wheel {
  static final double RADIUS_METRES = 0.1;

  private static final Drive.Spec DRIVE = new Drive.Spec(4, 20, 5, new Friction(0.15, 0.03), 2);
  private static final double SPIN_KG_M2 = 0.02;
  private static final Friction ROLLING_PER_KG =
      new Friction(0.02 * Mechanism.GRAVITY * RADIUS_METRES, 0);
  private static final double PAYLOAD_KG = 10;
  private static final double SLIPPING_GRIP = 0.8;
  private static final double GRIP_FADE_SECONDS = 0.5;
  private static final double CONTACT_NEWTONS = 250;
  private static final double CONTACT_SECONDS = 0.15;

  private final String name;
  private final double carriedKg;
  private final Drive drive;
  private final Faults faults;
  private double radians;
  private double radiansPerSecond;

  Wheel(String name, double carriedKg, RandomGenerator random, Faults faults) {
    this.name = name;
    this.carriedKg = carriedKg;
    this.drive = new Drive(name, DRIVE, random, faults);
    this.faults = faults;
  }

  /** Runs the speed controller for a tick, and returns the forward force on this side, in N. */
  double push(double wantedMetresPerSecond) {
    drive.control(wantedMetresPerSecond / RADIUS_METRES - radiansPerSecond, 0);
    double rolling = (carriedKg + payloadKg()) * ROLLING_PER_KG.newtonMetres(radiansPerSecond);
    return (drive.outputNewtonMetres(radiansPerSecond) - rolling) / RADIUS_METRES
        - CONTACT_NEWTONS * faults.contact(name, CONTACT_SECONDS);
  }

  /** The inertia that this side adds to the chassis: any payload, and the spin of the wheel. */
  double addedKg() {
    return payloadKg() + SPIN_KG_M2 / (RADIUS_METRES * RADIUS_METRES * grip());
  }

  /** Turns for a tick in which this side moves over the ground at a speed. */
  void roll(double metresPerSecond) {
    radiansPerSecond = metresPerSecond / (RADIUS_METRES * grip());
    radians += radiansPerSecond * Mechanism.TICK_SECONDS;
  }

  JointSensors.State state() {
    return new JointSensors.State(radians, radiansPerSecond, drive.effortNewtonMetres());
  }

  private double payloadKg() {
    return PAYLOAD_KG * faults.size(Fault.Kind.PAYLOAD, name);
  }

  /** The share of the rim's travel that moves the rover. It fades, as no wheel spins up at once. */
  private double grip() {
    double size = faults.easedIn(Fault.Kind.WHEEL_SLIP, name, GRIP_FADE_SECONDS);
    return Faults.remaining(SLIPPING_GRIP, size);
  }
}
