package io.diflo.model.evaluation;

import java.util.Optional;

/**
 * How small a fault of one kind a model catches on one channel.
 *
 * @param caught empty if no size that was tried is caught nine times in ten
 */
public record Sensitivity(
    String channel, InjectedFault fault, Optional<Caught> caught, double channelRange) {

  /**
   * The smallest fault that is caught nine times in ten.
   *
   * @param size in the channel's units
   * @param delaySeconds the median, at that size
   */
  public record Caught(double size, double delaySeconds) {}

  /** Its size as a share of the channel's range in training; infinite if none is caught. */
  public double shareOfRange() {
    return caught.map(c -> c.size / channelRange).orElse(Double.POSITIVE_INFINITY);
  }
}
