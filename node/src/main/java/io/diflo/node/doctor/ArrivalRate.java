package io.diflo.node.doctor;

import io.diflo.model.signal.Nanos;

/** The rate of a stream of messages, and its longest pause. */
final class ArrivalRate {
  private long count;
  private long firstNanos;
  private long lastNanos;
  private long longestPauseNanos;

  void note(long atNanos) {
    if (count++ == 0) {
      firstNanos = atNanos;
    } else {
      longestPauseNanos = Math.max(longestPauseNanos, atNanos - lastNanos);
    }
    lastNanos = atNanos;
  }

  long count() {
    return count;
  }

  long lastNanos() {
    return lastNanos;
  }

  long longestPauseNanos() {
    return longestPauseNanos;
  }

  /** Zero until there are two moments to compare. */
  double hertz() {
    return lastNanos == firstNanos ? 0 : (count - 1) / Nanos.toSeconds(lastNanos - firstNanos);
  }
}
