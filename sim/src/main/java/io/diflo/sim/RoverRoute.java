package io.diflo.sim;

import java.util.random.RandomGenerator;

/** Where the rover goes: an endless series of random manoeuvres, as wheel speeds. */
final class RoverRoute {
  private static final double METRES_PER_SECOND_SQUARED = 0.8;

  private record Manoeuvre(Sides speed, double seconds) {}

  private final RandomGenerator random;
  private Manoeuvre manoeuvre = new Manoeuvre(Sides.ZERO, 0.5);
  private double elapsedSeconds;
  private Sides speed = Sides.ZERO;

  RoverRoute(RandomGenerator random) {
    this.random = random;
  }

  /** The wheel speeds for the next tick, in m/s. A stop drops them to zero without a ramp. */
  Sides tick(boolean stopped) {
    if (stopped) {
      speed = Sides.ZERO;
      return speed;
    }
    elapsedSeconds += Mechanism.TICK_SECONDS;
    if (elapsedSeconds > manoeuvre.seconds()) {
      if (endsAbruptly()) {
        speed = Sides.ZERO;
        manoeuvre = new Manoeuvre(Sides.ZERO, random.nextDouble(0.6, 1.5));
      } else {
        manoeuvre = nextManoeuvre();
      }
      elapsedSeconds = 0;
    }
    Sides goal = manoeuvre.speed();
    speed = new Sides(ramp(speed.left(), goal.left()), ramp(speed.right(), goal.right()));
    return speed;
  }

  /** Halts alone are too few to show a stop from every motion, least of all from reversing. */
  private boolean endsAbruptly() {
    return random.nextDouble() < (speed.forward() < -0.1 ? 0.5 : 0.1);
  }

  private Manoeuvre nextManoeuvre() {
    int percentile = random.nextInt(100);
    if (percentile < 25) { // straight
      return manoeuvre(random.nextDouble(0.3, 1), 1, 5);
    } else if (percentile < 55) { // arc
      return manoeuvre(random.nextDouble(0.3, 0.9), random.nextDouble(0.3, 0.95), 5);
    } else if (percentile < 70) { // brisk, tight corner
      return manoeuvre(random.nextDouble(0.8, 1), 0.2, 2.5);
    } else if (percentile < 82) { // turn on the spot
      return manoeuvre(random.nextDouble(0.2, 0.5), -1, 3);
    } else if (percentile < 95) { // reverse
      return manoeuvre(-random.nextDouble(0.2, 0.5), random.nextDouble(0.6, 1), 4);
    }
    return manoeuvre(0, 0, 3);
  }

  /** Bends left or right at random, the inner wheel at a share of the outer one's speed. */
  private Manoeuvre manoeuvre(double outerSpeed, double innerShare, double longestSeconds) {
    double innerSpeed = innerShare * outerSpeed;
    Sides goal =
        random.nextBoolean()
            ? new Sides(innerSpeed, outerSpeed)
            : new Sides(outerSpeed, innerSpeed);
    return new Manoeuvre(goal, random.nextDouble(1.5, longestSeconds));
  }

  private static double ramp(double from, double to) {
    double most = METRES_PER_SECOND_SQUARED * Mechanism.TICK_SECONDS;
    return from + Math.max(-most, Math.min(most, to - from));
  }
}
