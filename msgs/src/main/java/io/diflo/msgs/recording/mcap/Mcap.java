package io.diflo.msgs.recording.mcap;

import io.diflo.msgs.recording.storage.Block;
import io.diflo.msgs.recording.storage.ByteReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/**
 * The opcodes and records of MCAP (https://mcap.dev/spec). Between two signatures, a file is a
 * series of records: an opcode, a 64-bit length and a body, all little-endian.
 */
final class Mcap {
  static final int HEADER = 0x01;
  static final int FOOTER = 0x02;
  static final int SCHEMA = 0x03;
  static final int CHANNEL = 0x04;
  static final int MESSAGE = 0x05;
  static final int CHUNK = 0x06;
  static final int MESSAGE_INDEX = 0x07;
  static final int CHUNK_INDEX = 0x08;
  static final int STATISTICS = 0x0b;
  static final int SUMMARY_OFFSET = 0x0e;
  static final int DATA_END = 0x0f;

  static final int SIGNATURE_BYTES = 8;

  /** A record's opcode and length. */
  static final int PREFIX_BYTES = 9;

  static final int FOOTER_BODY_BYTES = 20;

  /** A message's channel, sequence number, receive time and publish time. */
  static final int MESSAGE_HEADER_BYTES = 22;

  /** What a writer puts in place of a CRC that it did not compute. */
  static final int NO_CRC = 0;

  private Mcap() {}

  /** Takes a record, whose body is the next bytes of {@code in}. It may leave them unread. */
  interface Visitor {
    void visit(int opcode, ByteReader in, long length) throws IOException;
  }

  static void forEachRecord(ByteReader in, Visitor visitor) throws IOException {
    while (in.remaining() > 0) {
      ByteBuffer prefix = in.buffered(PREFIX_BYTES);
      int opcode = Byte.toUnsignedInt(prefix.get());
      long length = prefix.getLong();
      long end = in.endOf(length);
      if (opcode == 0) {
        throw new IOException("it has zeros in place of a record");
      }
      visitor.visit(opcode, in, length);
      in.skipTo(end);
    }
  }

  /** MCAP's {@link Block.Layout}. */
  static void readBlock(Path file, Block block, Block.Sink sink) throws IOException {
    Visitor messages =
        (opcode, in, length) -> {
          if (opcode == MESSAGE) {
            message(in, length, sink);
          }
        };
    try (ByteReader records = ByteReader.open(file, block.offset(), block.length())) {
      if (block.cut()) {
        records.skip(PREFIX_BYTES);
        McapChunk.salvage(records, messages);
        return;
      }
      forEachRecord(
          records,
          (opcode, in, length) -> {
            if (opcode == CHUNK) {
              McapChunk.forEachRecord(in, messages);
            } else {
              messages.visit(opcode, in, length);
            }
          });
    }
  }

  static void message(ByteReader in, long length, Block.Sink sink) throws IOException {
    if (length < MESSAGE_HEADER_BYTES) {
      throw new EOFException();
    }
    ByteBuffer header = in.buffered(MESSAGE_HEADER_BYTES);
    int channel = header.getChar();
    header.getInt(); // The sequence number.
    long receivedNanos = header.getLong();
    header.getLong(); // The publisher's time.
    sink.accept(channel, receivedNanos, in, length - MESSAGE_HEADER_BYTES);
  }

  static String string(ByteReader in) throws IOException {
    return in.text(in.uint32());
  }

  /** Whether the CRC, if there is one, is that of this part of the file. */
  static boolean matches(long crc, Path file, long offset, long length) throws IOException {
    if (crc == NO_CRC) {
      return true;
    }
    try (var in = new CheckedInputStream(ByteReader.open(file, offset, length), new CRC32())) {
      in.transferTo(OutputStream.nullOutputStream());
      return in.getChecksum().getValue() == crc;
    }
  }

  static int crc(ByteBuffer bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes.duplicate());
    return (int) crc.getValue();
  }
}
