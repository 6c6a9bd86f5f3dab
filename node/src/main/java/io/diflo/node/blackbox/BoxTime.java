package io.diflo.node.blackbox;

/**
 * A moment on the node's two clocks.
 *
 * @param rosNanos what a bag holds; it can pause, jump, or run at a simulator's pace
 * @param steadyNanos never jumps
 */
public record BoxTime(long rosNanos, long steadyNanos) {
  /** A simulator that is slower still, or paused, gets a shorter bag. */
  private static final int SLOWEST_SIMULATOR = 4;

  /** Whether this lies more than {@code nanos} of the robot's time before {@code later}. */
  boolean isBefore(BoxTime later, long nanos) {
    long steadyAgeNanos = later.steadyNanos - steadyNanos;
    long rosAgeNanos = later.rosNanos - rosNanos;
    return steadyAgeNanos > SLOWEST_SIMULATOR * nanos
        || (steadyAgeNanos > nanos && (rosAgeNanos > nanos || rosAgeNanos < 0));
  }
}
