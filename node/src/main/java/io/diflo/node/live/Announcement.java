package io.diflo.node.live;

import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.SafetyVerdict;
import io.diflo.node.monitor.Stop;
import java.util.Optional;

/**
 * What the monitor's thread hands to the watchdog's to publish.
 *
 * @param tick the newest tick, for its stamp and its scores
 * @param caution what the user should know, though it stops nothing
 * @param asOfNanos the steady time up to which the verdict takes all input into account
 * @param isNews false if this only confirms the last announcement
 */
record Announcement(
    SafetyVerdict verdict,
    Assessment tick,
    Optional<String> caution,
    long asOfNanos,
    boolean isNews) {
  /** What the robot is told. */
  Optional<Stop> stop() {
    return verdict.stop();
  }

  /** This announcement under another stop, which no override lifts. */
  Announcement with(Stop stop) {
    return new Announcement(verdict.with(stop), tick, caution, asOfNanos, isNews);
  }
}
