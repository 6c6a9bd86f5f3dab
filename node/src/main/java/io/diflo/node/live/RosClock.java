package io.diflo.node.live;

import io.diflo.model.signal.Nanos;
import java.util.Locale;
import java.util.Optional;

/**
 * The node's ROS time: the wall clock or, with {@code use_sim_time}, the last {@code /clock}. Both
 * can jump, and {@code /clock} can pause or die, so the steady clock checks them.
 *
 * <p>Any thread may call {@link #nowNanos} and {@link #lastNanos}. The rest belongs to the
 * monitor's.
 */
final class RosClock {
  private static final long MAX_STANDSTILL_NANOS = 500_000_000;
  private static final long MAX_LEAP_NANOS = 1_000_000_000;

  private final Clocks clocks;
  private final boolean simulated;

  /** Zero, as in ROS, until the time is known. */
  private volatile long lastNanos;

  private long movedSteadyNanos;

  RosClock(Clocks clocks, boolean simulated) {
    this.clocks = clocks;
    this.simulated = simulated;
    movedSteadyNanos = clocks.steadyNanos();
  }

  boolean isSimulated() {
    return simulated;
  }

  long nowNanos() {
    return simulated ? lastNanos : clocks.wallNanos();
  }

  /** The time last given to {@link #set}. */
  long lastNanos() {
    return lastNanos;
  }

  /** Takes the time as of {@code steadyNanos}. Describes the jump, if that was one. */
  Optional<String> set(long nanos, long steadyNanos) {
    long stepNanos = lastNanos == 0 ? 0 : nanos - lastNanos;
    long leapNanos = stepNanos - (steadyNanos - movedSteadyNanos);
    if (nanos != lastNanos) {
      lastNanos = nanos;
      movedSteadyNanos = steadyNanos;
    }
    if (stepNanos < 0) {
      return Optional.of(jump("back", -stepNanos));
    }
    return leapNanos > MAX_LEAP_NANOS ? Optional.of(jump("ahead", leapNanos)) : Optional.empty();
  }

  /** Says so if the time has not moved for too long. */
  Optional<String> standstill(long steadyNanos) {
    if (steadyNanos - movedSteadyNanos < MAX_STANDSTILL_NANOS) {
      return Optional.empty();
    }
    return Optional.of(
        lastNanos == 0
            ? "use_sim_time is set, and no time has arrived on /clock"
            : name() + " stands still: it is paused, or has died");
  }

  private String jump(String direction, long nanos) {
    return String.format(
        Locale.ROOT, "%s jumped %s %.3f s", name(), direction, Nanos.toSeconds(nanos));
  }

  private String name() {
    return simulated ? "/clock" : "the wall clock";
  }
}
