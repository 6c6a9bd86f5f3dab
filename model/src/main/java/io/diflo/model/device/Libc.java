package io.diflo.model.device;

import com.sun.jna.Native;

/** The functions of the C library that this package calls, under their C names. */
final class Libc {
  static {
    Native.register("c");
  }

  private Libc() {}

  static native int open(String path, int flags);

  static native int dup(int descriptor);

  static native int dup2(int from, int to);

  static native int close(int descriptor);

  static native int malloc_trim(long keptBytes);

  static native int sched_getaffinity(int thread, long bytes, long[] mask);

  static native int sched_setaffinity(int thread, long bytes, long[] mask);
}
