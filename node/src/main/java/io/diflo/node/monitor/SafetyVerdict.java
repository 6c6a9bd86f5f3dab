package io.diflo.node.monitor;

import java.time.Duration;
import java.util.Optional;

/**
 * What the {@link StopPolicy} has decided.
 *
 * @param cause what holds the robot, or would without an override; empty for the all-clear
 * @param overrideLeft for how much longer an override lifts the cause; zero if none does
 * @param refusedReset why the last reset during this stop was refused
 * @param refusedOverride why the last override during this stop was refused
 */
public record SafetyVerdict(
    Optional<Stop> cause,
    Duration overrideLeft,
    Optional<String> refusedReset,
    Optional<String> refusedOverride) {
  /** A verdict that no operator has touched. */
  public static SafetyVerdict of(Optional<Stop> stop) {
    return new SafetyVerdict(stop, Duration.ZERO, Optional.empty(), Optional.empty());
  }

  /** What the robot is told: empty if it may move. */
  public Optional<Stop> stop() {
    return isOverridden() ? Optional.empty() : cause;
  }

  public boolean isOverridden() {
    return !overrideLeft.isZero();
  }

  /** This verdict under another stop, which no override lifts. */
  public SafetyVerdict with(Stop stop) {
    return new SafetyVerdict(Optional.of(stop), Duration.ZERO, refusedReset, refusedOverride);
  }

  /** One line for people. */
  public String summary() {
    return cause
        .map(stop -> (isOverridden() ? "Overridden, " : "Stop, ") + stop)
        .orElse("All clear");
  }
}
