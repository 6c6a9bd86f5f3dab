package io.diflo.node.live;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.LongSupplier;

/**
 * The machine's two clocks, in nanoseconds.
 *
 * @param steady never jumps, and has no epoch
 * @param wall since 1970, as ROS 2 stamps messages
 */
record Clocks(LongSupplier steady, LongSupplier wall) {
  static final Clocks SYSTEM =
      new Clocks(System::nanoTime, () -> ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now()));

  long steadyNanos() {
    return steady.getAsLong();
  }

  Instant wallTime() {
    return Instant.EPOCH.plusNanos(wallNanos());
  }

  long wallNanos() {
    return wall.getAsLong();
  }
}
