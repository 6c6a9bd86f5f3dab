package io.diflo.node.live;

import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.SafetyVerdict;
import io.diflo.node.monitor.Stop;
import java.util.Optional;

/**
 * What the monitor's thread hands to the watchdog to publish.
 *
 * @param tick the newest tick, for its stamp and its scores
 * @param warning what the user should know, though it stops nothing
 * @param asOfNanos the steady time up to which the verdict takes all input into account
 * @param isNews false if this only confirms the last announcement
 */
record Announcement(
    SafetyVerdict verdict,
    Assessment tick,
    Optional<String> warning,
    long asOfNanos,
    boolean isNews) {
  /** What the robot is told. */
  Optional<Stop> stop() {
    return verdict.stop();
  }

  /** On with any stop too, overridden or not, so that its absence always means all is well. */
  boolean caution() {
    return tick.caution() || verdict.cause().isPresent();
  }

  /** The newest tick, under what the robot is told. */
  Assessment assessment() {
    return new Assessment(tick.at(), stop(), tick.reading(), caution());
  }

  /** One line for people. That of shadow mode cannot be read as an all-clear. */
  String summary(boolean shadow) {
    if (!shadow) {
      return verdict.summary();
    }
    return "Shadow mode, " + stop().map("would stop, %s"::formatted).orElse("would not stop");
  }

  /** This announcement under another stop, which no override lifts. */
  Announcement with(Stop stop) {
    return new Announcement(verdict.with(stop), tick, warning, asOfNanos, isNews);
  }
}
