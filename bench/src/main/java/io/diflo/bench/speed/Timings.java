package io.diflo.bench.speed;

import io.diflo.bench.Result;
import java.util.Arrays;
import java.util.List;

/** All durations of one task, stored individually so that the percentiles are exact. */
final class Timings {
  private long[] nanos = new long[1024];
  private int count;

  void add(long durationNanos) {
    if (count == nanos.length) {
      nanos = Arrays.copyOf(nanos, 2 * count);
    }
    nanos[count++] = durationNanos;
  }

  int count() {
    return count;
  }

  double medianSeconds() {
    return millisAt(0.5) / 1e3;
  }

  double leastSeconds() {
    return millisAt(0) / 1e3;
  }

  /** A slice in the order of measurement, between two fractions of the count. */
  Timings part(double from, double to) {
    Timings part = new Timings();
    Arrays.stream(nanos, (int) (from * count), (int) Math.ceil(to * count)).forEach(part::add);
    return part;
  }

  /** The quantile at {@code rank}, from 0 (the shortest) to 1 (the longest). */
  double millisAt(double rank) {
    long[] sorted = Arrays.stream(nanos, 0, count).sorted().toArray();
    return sorted[Math.min((int) (rank * count), count - 1)] / 1e6;
  }

  /** The median, the 99th percentile and the worst. */
  List<Result> summary(String task, String method) {
    return List.of(
        new Result(task, method, "p50_ms", millisAt(0.5)),
        new Result(task, method, "p99_ms", millisAt(0.99)),
        new Result(task, method, "max_ms", millisAt(1)));
  }
}
