package io.diflo.model.device;

/** The C library's heap, in which TensorFlow keeps its graphs and tensors. */
public final class NativeHeap {
  private NativeHeap() {}

  /** Gives its free pages back to the system. Each thread would otherwise keep its own peak. */
  public static void trim() {
    Libc.malloc_trim(0);
  }
}
