package io.diflo.node.live;

import io.diflo.model.signal.Nanos;

/**
 * A token bucket for one kind of event: twenty at once, and then one a minute. A flapping sensor,
 * or a reset publisher left running, must not rotate the stops that matter out of the event log.
 */
final class Throttle {
  private static final long INTERVAL_NANOS = Nanos.of(60);
  private static final long BURST_NANOS = 20 * INTERVAL_NANOS;

  private long creditNanos = BURST_NANOS;
  private long lastNanos;

  Throttle(long steadyNanos) {
    lastNanos = steadyNanos;
  }

  boolean admits(long steadyNanos) {
    creditNanos = Math.min(BURST_NANOS, creditNanos + steadyNanos - lastNanos);
    lastNanos = steadyNanos;
    boolean admitted = creditNanos >= INTERVAL_NANOS;
    creditNanos -= admitted ? INTERVAL_NANOS : 0;
    return admitted;
  }
}
