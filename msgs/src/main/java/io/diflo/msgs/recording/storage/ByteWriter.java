package io.diflo.msgs.recording.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/** Builds little-endian fields and records in memory, for {@link ByteReader} to read. */
public final class ByteWriter {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  public ByteWriter uint8(int value) {
    return littleEndian(value, Byte.BYTES);
  }

  public ByteWriter uint16(int value) {
    return littleEndian(value, Short.BYTES);
  }

  public ByteWriter uint32(int value) {
    return littleEndian(value, Integer.BYTES);
  }

  public ByteWriter uint64(long value) {
    return littleEndian(value, Long.BYTES);
  }

  public ByteWriter raw(byte[] bytes) {
    out.writeBytes(bytes);
    return this;
  }

  public ByteWriter string(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    return uint32(utf8.length).raw(utf8);
  }

  /** A map or an array, prefixed with its size in bytes. */
  public ByteWriter sized(ByteWriter content) {
    return uint32(content.size()).raw(content.toArray());
  }

  public ByteWriter record(int opcode, ByteWriter body) {
    return uint8(opcode).uint64(body.size()).raw(body.toArray());
  }

  public int size() {
    return out.size();
  }

  public byte[] toArray() {
    return out.toByteArray();
  }

  private ByteWriter littleEndian(long value, int width) {
    for (int i = 0; i < width; i++) {
      out.write((int) (value >> (8 * i)));
    }
    return this;
  }
}
