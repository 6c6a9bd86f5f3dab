package io.diflo.model.device;

import java.util.BitSet;
import java.util.function.Supplier;

/** Confines work to one core, as {@code taskset} confines a process. */
public final class OneCore {
  private static final int THIS_THREAD = 0;

  /** The C library's {@code cpu_set_t}, of 1,024 cores. */
  private static final int MASK_WORDS = 16;

  private static final long MASK_BYTES = MASK_WORDS * Long.BYTES;

  private OneCore() {}

  /**
   * Runs {@code work} on the last core that this thread may use. Threads and processes that it
   * starts stay on that core permanently.
   */
  public static <T> T run(Supplier<T> work) {
    long[] allowed = new long[MASK_WORDS];
    check(Libc.sched_getaffinity(THIS_THREAD, MASK_BYTES, allowed));
    int last = BitSet.valueOf(allowed).length() - 1;
    long[] one = new long[MASK_WORDS];
    one[last / Long.SIZE] = 1L << (last % Long.SIZE);
    check(Libc.sched_setaffinity(THIS_THREAD, MASK_BYTES, one));
    try {
      return work.get();
    } finally {
      check(Libc.sched_setaffinity(THIS_THREAD, MASK_BYTES, allowed));
    }
  }

  private static void check(int result) {
    if (result != 0) {
      throw new IllegalStateException("the system does not let this thread choose its core");
    }
  }
}
