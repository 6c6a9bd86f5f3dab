package io.diflo.msgs.recording.storage;

import java.io.IOException;

/**
 * The largest sizes that a file may declare. The limits on memory follow the heap, so that it never
 * runs out.
 */
public final class ReadLimits {
  /** Of a selected message: 41 MiB under a 256 MB heap. A raw 4K frame takes some 30 MB. */
  public static final int MESSAGE_BYTES =
      (int) Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 6);

  /** Of the selected messages that wait to be sorted: those of a chunk or two, as recorded. */
  static final long BUFFERED_BYTES = 2L * MESSAGE_BYTES;

  /** Of a chunk, unpacked. Chunks are streamed, so this bounds time and not memory. */
  public static final long CHUNK_BYTES = 512 << 20;

  /** Of a file's topic names and type definitions together. */
  static final long DECLARED_CHARACTERS = MESSAGE_BYTES / 2;

  public static final int CHANNELS = 0xffff;

  private ReadLimits() {}

  /** An error even in a truncated file, where any other read error just marks the end. */
  public static final class Exceeded extends IOException {
    private static final long serialVersionUID = 1L;

    public Exceeded(String message) {
      super(message);
    }
  }

  static int messageSize(long bytes) throws Exceeded {
    check("a message", bytes, MESSAGE_BYTES);
    return (int) bytes;
  }

  public static void check(String what, long bytes, long limitBytes) throws Exceeded {
    if (bytes < 0 || bytes > limitBytes) {
      throw new Exceeded(
          "%s of %s bytes is over the limit of %s MiB"
              .formatted(what, Long.toUnsignedString(bytes), limitBytes >> 20));
    }
  }
}
