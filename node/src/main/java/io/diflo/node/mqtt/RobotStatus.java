package io.diflo.node.mqtt;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One robot's state as a watcher sees it. Its texts come from the network, and are untrusted.
 *
 * @param reason empty for the all-clear; else the robot's own, or the watcher's
 * @param caution whether a clear robot is near a stop, or overridden
 * @param modelId empty if the robot has never been heard of
 * @param stops how often the watcher has heard a stop follow an all-clear
 * @param risk empty unless it is fresh
 * @param heardAgo empty if all that is known is what the broker had retained
 */
public record RobotStatus(
    String robot,
    Optional<String> reason,
    String detail,
    boolean caution,
    String modelId,
    long stops,
    OptionalDouble risk,
    Optional<Duration> heardAgo) {

  public boolean isClear() {
    return reason.isEmpty();
  }
}
