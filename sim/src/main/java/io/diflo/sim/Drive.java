package io.diflo.sim;

import java.util.random.RandomGenerator;

/** A geared motor under proportional-integral control, with a torque limit and friction. */
final class Drive {
  /**
   * A model of drive.
   *
   * @param proportional N·m for each unit of error
   * @param integral N·m for each unit of error that lasts a second
   * @param limitNewtonMetres the most that the controller may ask for
   * @param friction that of a healthy gearbox
   * @param wear the multiple of that friction which a fault of size 1 adds
   */
  record Spec(
      double proportional,
      double integral,
      double limitNewtonMetres,
      Friction friction,
      double wear) {}

  private static final double WEAKENED_SHARE = 0.6;

  private final String name;
  private final Spec spec;
  private final Friction friction;
  private final Faults faults;
  private double integralNewtonMetres;
  private double effortNewtonMetres;

  Drive(String name, Spec spec, RandomGenerator random, Faults faults) {
    this.name = name;
    this.spec = spec;
    this.friction = spec.friction().times(random.nextDouble(0.92, 1.08));
    this.faults = faults;
  }

  /** Runs the controller for one tick. */
  void control(double error, double feedforwardNewtonMetres) {
    double wanted = feedforwardNewtonMetres + spec.proportional() * error + integralNewtonMetres;
    double limit = spec.limitNewtonMetres();
    effortNewtonMetres = Math.max(-limit, Math.min(limit, wanted));
    // Integrating at the limit would wind up, and overshoot after every hard stop.
    if (Math.abs(wanted) < limit) {
      integralNewtonMetres += spec.integral() * error * Mechanism.TICK_SECONDS;
    }
  }

  /** The torque asked of the motor, which is what its current shows. */
  double effortNewtonMetres() {
    return effortNewtonMetres;
  }

  /** The torque that leaves the gearbox. */
  double outputNewtonMetres(double radiansPerSecond) {
    double strength = Faults.remaining(WEAKENED_SHARE, faults.size(Fault.Kind.WEAK_ACTUATOR, name));
    double wear = spec.wear() * faults.size(Fault.Kind.FRICTION, name);
    return strength * effortNewtonMetres - (1 + wear) * friction.newtonMetres(radiansPerSecond);
  }
}
