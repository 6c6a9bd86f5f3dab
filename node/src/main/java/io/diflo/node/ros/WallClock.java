package io.diflo.node.ros;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * Turns {@link System#nanoTime} into nanoseconds since 1970. The two are compared once, so that a
 * later step of the system's clock cannot put messages out of order.
 */
public record WallClock(long offsetNanos) {
  public static WallClock system() {
    return new WallClock(
        ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now()) - System.nanoTime());
  }

  public long at(long steadyNanos) {
    return steadyNanos + offsetNanos;
  }
}
