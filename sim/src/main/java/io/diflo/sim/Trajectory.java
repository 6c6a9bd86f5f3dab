package io.diflo.sim;

import java.util.random.RandomGenerator;

/** Where the arm goes: straight lines in joint space between random waypoints, with pauses. */
final class Trajectory {
  private static final Joints LOWEST_RADIANS = new Joints(-1.6, 0.2, -2.0);
  private static final Joints HIGHEST_RADIANS = new Joints(1.6, 1.3, -0.3);
  private static final double BRAKING_RADIANS_PER_SECOND_SQUARED = 8;
  private static final double SHORTEST_MOVE_SECONDS = 0.8;
  private static final double PAUSE_CHANCE = 0.2;

  /** Halts alone are too few to show a stop from every direction, so some moves are cut short. */
  private static final double ABORTS_PER_SECOND = 0.05;

  /** A minimum-jerk move's top speed over its mean speed. */
  private static final double PEAK_OVER_MEAN = 15.0 / 8;

  /** What the joints should be doing, in rad, rad/s and rad/s². */
  record Setpoint(Joints angles, Joints speeds, Joints accelerations) {}

  /** A line that is covered with minimum jerk, or else under constant braking. */
  private record Segment(Joints from, Joints span, double seconds, boolean braking) {
    Setpoint at(double elapsedSeconds) {
      if (elapsedSeconds >= seconds) {
        return along(1, 0, 0);
      }
      double u = elapsedSeconds / seconds;
      double rest = 1 - u;
      return braking
          ? along(1 - rest * rest, 2 * rest, -2)
          : along(
              u * u * u * (10 - 15 * u + 6 * u * u),
              30 * u * u * rest * rest,
              60 * u * rest * (rest - u));
    }

    private Setpoint along(double share, double slope, double curvature) {
      return new Setpoint(
          from.plus(span.times(share)),
          span.times(slope / seconds),
          span.times(curvature / (seconds * seconds)));
    }
  }

  private final RandomGenerator random;
  private Segment segment;
  private double elapsedSeconds;

  Trajectory(RandomGenerator random) {
    this.random = random;
    this.segment = new Segment(waypoint(random), Joints.ZERO, 0.5, false);
  }

  Setpoint setpoint() {
    return segment.at(elapsedSeconds);
  }

  /** Advances by a tick. Braking, once begun, runs to rest even if the stop is released. */
  void tick(boolean stopped) {
    boolean aborted = random.nextDouble() < ABORTS_PER_SECOND * Mechanism.TICK_SECONDS;
    if ((stopped || aborted) && !segment.braking()) {
      begin(brake(setpoint()));
    } else if (!stopped && elapsedSeconds >= segment.seconds()) {
      begin(next(setpoint().angles()));
    }
    elapsedSeconds += Mechanism.TICK_SECONDS;
  }

  private void begin(Segment following) {
    segment = following;
    elapsedSeconds = 0;
  }

  private Segment next(Joints from) {
    boolean moved = segment.span().largestMagnitude() > 0;
    if (moved && (segment.braking() || random.nextDouble() < PAUSE_CHANCE)) {
      return new Segment(from, Joints.ZERO, random.nextDouble(0.3, 2), false);
    }
    Joints span = waypoint(random).minus(from);
    double seconds = PEAK_OVER_MEAN * span.largestMagnitude() / random.nextDouble(0.6, 1.5);
    return new Segment(from, span, Math.max(SHORTEST_MOVE_SECONDS, seconds), false);
  }

  /** All joints come to rest together, so that the arm stays on its line. */
  private static Segment brake(Setpoint now) {
    double seconds =
        Math.max(
            Mechanism.TICK_SECONDS,
            now.speeds().largestMagnitude() / BRAKING_RADIANS_PER_SECOND_SQUARED);
    return new Segment(now.angles(), now.speeds().times(seconds / 2), seconds, true);
  }

  private static Joints waypoint(RandomGenerator random) {
    return Joints.of(j -> random.nextDouble(LOWEST_RADIANS.get(j), HIGHEST_RADIANS.get(j)));
  }
}
