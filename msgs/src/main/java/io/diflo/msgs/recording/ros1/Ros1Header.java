package io.diflo.msgs.recording.ros1;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.diflo.msgs.recording.storage.ByteReader;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * The header of a record in a ROS 1 bag: a length, and then fields such as {@code conn=<4 bytes>},
 * each after a length of its own. A connection's data has the same form.
 */
final class Ros1Header {
  /** A connection's fields hold its type's definition. */
  private static final int MAX_BYTES = 16 << 20;

  private final ByteBuffer fields;

  private Ros1Header(byte[] fields) {
    this.fields = ByteBuffer.wrap(fields).order(LITTLE_ENDIAN);
  }

  static Ros1Header read(ByteReader in) throws IOException {
    return read(in, in.uint32());
  }

  static Ros1Header read(ByteReader in, long length) throws IOException {
    if (length > MAX_BYTES) {
      throw new IOException("a record's header is damaged: it claims " + length + " bytes");
    }
    return new Ros1Header(in.bytes(length));
  }

  boolean has(String name) {
    return find(name) >= 0;
  }

  /** What kind of record this is. */
  int op() throws IOException {
    return fields.get(value("op", Byte.BYTES));
  }

  int int32(String name) throws IOException {
    return fields.getInt(value(name, Integer.BYTES));
  }

  long int64(String name) throws IOException {
    return fields.getLong(value(name, Long.BYTES));
  }

  /** A time is its seconds and its nanoseconds, both unsigned. */
  long nanos(String name) throws IOException {
    long both = int64(name);
    return (both & 0xffffffffL) * 1_000_000_000L + (both >>> Integer.SIZE);
  }

  String text(String name) throws IOException {
    int start = value(name, 0);
    int length = fields.getInt(find(name)) - name.length() - 1;
    return new String(fields.array(), start, length, UTF_8);
  }

  /** Where the value starts, which must have at least this many bytes. */
  private int value(String name, int bytes) throws IOException {
    int field = find(name);
    if (field < 0 || fields.getInt(field) < name.length() + 1 + bytes) {
      throw new IOException("a record's header is damaged: it lacks '" + name + "'");
    }
    return field + Integer.BYTES + name.length() + 1;
  }

  /** Where the field's length is, or -1. */
  private int find(String name) {
    int field = 0;
    while (field + Integer.BYTES <= fields.limit()) {
      int start = field + Integer.BYTES;
      int length = fields.getInt(field);
      if (length < 0 || length > fields.limit() - start) {
        break;
      }
      if (length > name.length() && isNamed(start, name)) {
        return field;
      }
      field = start + length;
    }
    return -1;
  }

  private boolean isNamed(int start, String name) {
    for (int i = 0; i < name.length(); i++) {
      if (fields.get(start + i) != name.charAt(i)) {
        return false;
      }
    }
    return fields.get(start + name.length()) == '=';
  }
}
