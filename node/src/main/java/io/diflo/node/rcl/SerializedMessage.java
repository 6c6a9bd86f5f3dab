package io.diflo.node.rcl;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;

/** A native {@code rmw_serialized_message_t}, which is reused, and grows. For one thread. */
final class SerializedMessage implements AutoCloseable {
  // Offsets into the structure, which ends with an allocator.
  private static final int BUFFER = 0;
  private static final int LENGTH = 8;
  private static final int CAPACITY = 16;
  private static final int STRUCTURE_BYTES = 64;

  private static final int FIRST_CAPACITY_BYTES = 256;

  private final Memory structure = new Memory(STRUCTURE_BYTES);

  SerializedMessage() {
    Rcl.Allocator allocator = Rcl.rcutils_get_default_allocator();
    structure.clear();
    Rcl.check(
        Rcl.rcutils_uint8_array_init(structure, FIRST_CAPACITY_BYTES, allocator.getPointer()),
        "allocate a message");
  }

  Pointer pointer() {
    return structure;
  }

  byte[] get() {
    return structure.getPointer(BUFFER).getByteArray(0, Math.toIntExact(structure.getLong(LENGTH)));
  }

  void set(byte[] cdr) {
    if (cdr.length > structure.getLong(CAPACITY)) {
      Rcl.check(Rcl.rcutils_uint8_array_resize(structure, cdr.length), "allocate a message");
    }
    structure.getPointer(BUFFER).write(0, cdr, 0, cdr.length);
    structure.setLong(LENGTH, cdr.length);
  }

  @Override
  public void close() {
    try (structure) {
      Rcl.check(Rcl.rcutils_uint8_array_fini(structure), "free a message");
    }
  }
}
