package io.diflo.msgs.recording.mcap;

import io.diflo.msgs.recording.storage.ByteReader;
import io.diflo.msgs.recording.storage.Compression;
import io.diflo.msgs.recording.storage.ReadLimits;
import io.diflo.msgs.recording.storage.Truncation;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** Streams the records in an MCAP chunk. */
final class McapChunk {
  private McapChunk() {}

  /** Visits all the records, and then checks them against the chunk's size and CRC. */
  static void forEachRecord(ByteReader body, Mcap.Visitor visitor) throws IOException {
    try {
      read(body, visitor);
    } catch (ReadLimits.Exceeded e) {
      throw e;
    } catch (IOException e) {
      String why = e instanceof EOFException ? "it ends too early" : e.getMessage();
      throw new IOException("a chunk is damaged: " + why, e);
    }
  }

  /** Visits the whole records at the start of a chunk whose end is missing. */
  static void salvage(ByteReader body, Mcap.Visitor visitor) throws ReadLimits.Exceeded {
    Truncation.isMetBy(() -> read(body, visitor));
  }

  private static void read(ByteReader body, Mcap.Visitor visitor) throws IOException {
    body.skip(2 * Long.BYTES); // The first and last times, which the index has too.
    long size = body.int64();
    long crc = body.uint32();
    String compression = Mcap.string(body);
    ReadLimits.check("a chunk", size, ReadLimits.CHUNK_BYTES);
    ByteReader packed = body.part(Math.min(body.int64(), body.remaining()));
    InputStream unpacked = Compression.unpack(compression, packed);
    CRC32 seen = new CRC32();
    boolean checked = crc != Mcap.NO_CRC;
    try (ByteReader records =
        ByteReader.of(checked ? new CheckedInputStream(unpacked, seen) : unpacked, size)) {
      Mcap.forEachRecord(records, visitor);
      if (unpacked.read() >= 0 || (checked && seen.getValue() != crc)) {
        throw new IOException("it does not match its size and CRC");
      }
    }
  }
}
