package io.diflo.msgs.cdr;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.diflo.msgs.schema.MalformedMessageException;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import io.diflo.msgs.schema.WireReader;
import java.nio.ByteBuffer;

/**
 * ROS 2's wire format, plain CDR (XCDR1): a 4-byte header that gives the byte order, then the
 * fields in order, each number aligned to its size as counted from the end of the header.
 */
public final class Cdr {
  static final int HEADER_BYTES = 4;
  static final short BIG_ENDIAN_ID = 0;
  static final short LITTLE_ENDIAN_ID = 1;

  private static final int MAX_PADDING_BYTES = 3;

  private Cdr() {}

  /** Little-endian, with the header. */
  public static byte[] encode(Message message) {
    return CdrWriter.encode(message);
  }

  /**
   * Reads either byte order. Bytes after the last field are ignored, as ROS 2's own readers do:
   * some writers hand over their whole buffer.
   *
   * @throws MalformedMessageException unless the bytes start with a message of this type
   */
  public static Message decode(MessageType type, byte[] cdr) {
    return decode(type, cdr, Integer.MAX_VALUE);
  }

  /**
   * The same, with no more than padding after the last field: a test of whether the type is right.
   */
  public static Message decodeExactly(MessageType type, byte[] cdr) {
    return decode(type, cdr, MAX_PADDING_BYTES);
  }

  private static Message decode(MessageType type, byte[] cdr, int maxTrailingBytes) {
    if (cdr.length < HEADER_BYTES) {
      throw new MalformedMessageException("malformed " + type + ": it has no encapsulation header");
    }
    short id = ByteBuffer.wrap(cdr).getShort();
    if (id != BIG_ENDIAN_ID && id != LITTLE_ENDIAN_ID) {
      throw new MalformedMessageException(
          "malformed %s: encapsulation 0x%04x is not plain CDR".formatted(type, id));
    }
    return WireReader.cdr(
        type,
        cdr,
        HEADER_BYTES,
        id == BIG_ENDIAN_ID ? BIG_ENDIAN : LITTLE_ENDIAN,
        maxTrailingBytes);
  }

  /** The bytes to skip at this position, header included, before a number of this size. */
  static int padding(int position, int sizeBytes) {
    return (HEADER_BYTES - position) & (sizeBytes - 1);
  }
}
