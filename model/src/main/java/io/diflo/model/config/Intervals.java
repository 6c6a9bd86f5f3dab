package io.diflo.model.config;

import io.diflo.model.signal.Nanos;
import java.util.Arrays;

/** The first thousand intervals between a signal's values. */
final class Intervals {
  private static final int KEPT = 1000;

  private final long[] nanos = new long[KEPT];
  private int count;
  private long previousNanos;

  /** {@code first} of its recording, and so with no interval before it. */
  void add(long timeNanos, boolean first) {
    if (!first && timeNanos > previousNanos && count < nanos.length) {
      nanos[count++] = timeNanos - previousNanos;
    }
    previousNanos = timeNanos;
  }

  boolean isEmpty() {
    return count == 0;
  }

  /** Infinity if there were none. */
  double medianSeconds() {
    long[] sorted = Arrays.stream(nanos, 0, count).sorted().toArray();
    return count == 0 ? Double.POSITIVE_INFINITY : Nanos.toSeconds(sorted[count / 2]);
  }
}
