package io.diflo.model.signal;

import java.util.OptionalDouble;

/**
 * A signal's change per second. It is measured over at least half a tick, since messages that come
 * in a burst would otherwise divide by almost nothing.
 */
final class Slope {
  private final double fullTurn;
  private final long shortestNanos;
  private final long longestNanos;

  private double previous = Double.NaN;
  private long sinceNanos;
  private double change;
  private OptionalDouble perSecond = OptionalDouble.empty();

  /** {@code fullTurn} is 0 for a signal that does not wrap. */
  Slope(double fullTurn, long periodNanos, long timeoutNanos) {
    this.fullTurn = fullTurn;
    this.shortestNanos = Math.min(periodNanos, timeoutNanos) / 2;
    this.longestNanos = shortestNanos + timeoutNanos;
  }

  /**
   * The slope up to this value. There is none at the start, nor across a gap. An invalid value is
   * passed on, and left out of later slopes.
   */
  OptionalDouble after(long stampNanos, double value) {
    if (!ChannelBuffer.isValid(value)) {
      return OptionalDouble.of(value);
    }
    long elapsedNanos = stampNanos - sinceNanos;
    if (Double.isNaN(previous) || Math.abs(elapsedNanos) > longestNanos) {
      previous = value;
      sinceNanos = stampNanos;
      change = 0;
      perSecond = OptionalDouble.empty();
      return perSecond;
    }
    // These steps add up to the whole change, in whatever order the values come.
    change += fullTurn > 0 ? Math.IEEEremainder(value - previous, fullTurn) : value - previous;
    previous = value;
    if (elapsedNanos >= shortestNanos) {
      perSecond = OptionalDouble.of(change / Nanos.toSeconds(elapsedNanos));
      sinceNanos = stampNanos;
      change = 0;
    }
    return perSecond;
  }
}
