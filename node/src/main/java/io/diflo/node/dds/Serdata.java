package io.diflo.node.dds;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import io.diflo.msgs.error.BadInputException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;

/**
 * Converts between CDR bytes and {@code ddsi_serdata}, Cyclone's reference-counted serialized
 * sample. The wire carries whole 4-byte words, and the encapsulation header counts the padding.
 */
final class Serdata {
  // Offsets into ddsi_serdata, which is private to Cyclone and the reason for the version check.
  private static final int OPERATIONS = 0;
  private static final int KIND = 16;
  private static final int SERTYPE = 24;

  private static final int KIND_DATA = 2;

  // Offsets into struct iovec.
  private static final int IOVEC_BASE = 0;
  private static final int IOVEC_LENGTH = 8;
  private static final int IOVEC_BYTES = 16;

  // The encapsulation header.
  private static final int HEADER_BYTES = 4;
  private static final int PADDING_INDEX = 3;
  private static final int PADDING_MASK = 3;

  private static final byte[] ZEROS = new byte[PADDING_MASK];

  /** The native memory from which Cyclone copies a sample. Each thread keeps its largest. */
  private record Staging(ByteBuffer bytes, Pointer address) {
    private static final ThreadLocal<Staging> OWN = new ThreadLocal<>();

    static Staging withRoomFor(int sizeBytes) {
      Staging own = OWN.get();
      if (own == null || own.bytes.capacity() < sizeBytes) {
        // With room to spare, or a message that grows slowly would need a new one each time.
        ByteBuffer bytes = ByteBuffer.allocateDirect(Math.addExact(sizeBytes, sizeBytes / 2));
        own =
            new Staging(bytes.order(ByteOrder.nativeOrder()), Native.getDirectBufferPointer(bytes));
        OWN.set(own);
      }
      return own;
    }
  }

  private Serdata() {}

  /** A new reference, or nothing if the bytes are not classic CDR of that type. */
  static Optional<Pointer> fromCdr(Pointer sertype, byte[] cdr) {
    if (!isClassicCdr(cdr)) {
      return Optional.empty();
    }
    int padding = -cdr.length & PADDING_MASK;
    int size = Math.addExact(cdr.length, padding);
    Staging staging = Staging.withRoomFor(Math.addExact(IOVEC_BYTES, size));
    ByteBuffer bytes = staging.bytes();
    bytes.putLong(IOVEC_BASE, Pointer.nativeValue(staging.address()) + IOVEC_BYTES);
    bytes.putLong(IOVEC_LENGTH, size);
    bytes.put(IOVEC_BYTES, cdr);
    if (padding > 0) {
      bytes.put(IOVEC_BYTES + cdr.length, ZEROS, 0, padding);
      bytes.put(IOVEC_BYTES + PADDING_INDEX, (byte) padding);
    }
    return Optional.ofNullable(
        Ddsc.ddsi_serdata_from_ser_iov(sertype, KIND_DATA, 1, staging.address(), size));
  }

  /** The bytes in this machine's byte order, less the padding that the sender declared. */
  static byte[] toCdr(Pointer serdata) {
    byte[] cdr = new byte[Ddsc.ddsi_serdata_size(serdata)];
    Ddsc.ddsi_serdata_to_ser(serdata, 0, cdr.length, cdr);
    int padding = cdr[PADDING_INDEX] & PADDING_MASK;
    cdr[PADDING_INDEX] = 0;
    return padding == 0 ? cdr : Arrays.copyOf(cdr, cdr.length - padding);
  }

  /** The type of a sample with data, once the fields before it prove to be where we expect them. */
  static Pointer sertype(Pointer serdata) {
    Pointer keylessCdr = Ddsc.load().getGlobalVariableAddress("ddsi_serdata_ops_cdr_nokey");
    if (!keylessCdr.equals(serdata.getPointer(OPERATIONS)) || serdata.getInt(KIND) != KIND_DATA) {
      throw new BadInputException(
          Ddsc.load().getFile() + " has a layout that diflo does not know: " + LibraryFile.ADVICE);
    }
    return serdata.getPointer(SERTYPE);
  }

  /** The header starts with 0, 0 for big-endian and 0, 1 for little-endian. */
  private static boolean isClassicCdr(byte[] cdr) {
    return cdr.length > HEADER_BYTES && cdr[0] == 0 && (cdr[1] == 0 || cdr[1] == 1);
  }
}
