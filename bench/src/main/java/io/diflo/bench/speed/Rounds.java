package io.diflo.bench.speed;

import io.diflo.msgs.error.BadInputException;
import java.util.function.IntConsumer;

/** How often a call is made before it is timed, and how often it is timed. */
record Rounds(int warmUp, int timed) {
  /** {@code call} is given a number that counts up from 0. */
  Timings of(IntConsumer call) {
    Timings timings = new Timings();
    for (int i = 0; i < warmUp + timed; i++) {
      if (Thread.currentThread().isInterrupted()) {
        throw new BadInputException("the benchmark was interrupted");
      }
      long startNanos = System.nanoTime();
      call.accept(i);
      if (i >= warmUp) {
        timings.add(System.nanoTime() - startNanos);
      }
    }
    return timings;
  }
}
