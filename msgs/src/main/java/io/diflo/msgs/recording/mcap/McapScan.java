package io.diflo.msgs.recording.mcap;

import io.diflo.msgs.recording.storage.BlockCatalog;
import io.diflo.msgs.recording.storage.ByteReader;
import io.diflo.msgs.recording.storage.Truncation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Indexes an MCAP file by reading it through: it is unchunked, has no summary, or was cut off. */
final class McapScan {
  private final Path file;
  private final McapIndex index = new McapIndex();
  private final BlockCatalog catalog = index.catalog();

  /** Of the record being read. */
  private long offset = Mcap.SIGNATURE_BYTES;

  private McapScan(Path file) {
    this.file = file;
  }

  /** Damage is an error in a {@code finished} file. In any other, it is where the writer died. */
  static BlockCatalog catalog(Path file, boolean finished) throws IOException {
    McapScan scan = new McapScan(file);
    if (finished) {
      scan.readToDataEnd(Files.size(file));
    } else if (Truncation.isMetBy(() -> scan.readToDataEnd(Truncation.writtenBytes(file)))) {
      scan.catalog.cutAt(scan.offset, Files.size(file));
    }
    return scan.catalog;
  }

  private void readToDataEnd(long fileEnd) throws IOException {
    try (ByteReader in = ByteReader.open(file, offset, fileEnd - offset)) {
      for (int opcode = in.uint8(); opcode != Mcap.FOOTER; opcode = in.uint8()) {
        long length = in.int64();
        if (opcode == Mcap.DATA_END) {
          // This CRC is all that guards unchunked messages.
          if (!Mcap.matches(in.uint32(), file, 0, offset)) {
            throw new IOException("it is damaged: its data does not match its CRC");
          }
          break;
        }
        record(opcode, in, length);
        offset = in.position();
      }
      catalog.endBlock(offset, false);
    }
  }

  private void record(int opcode, ByteReader in, long length) throws IOException {
    if (opcode == Mcap.CHUNK) {
      catalog.endBlock(offset, false);
    } else {
      catalog.offerBoundary(offset);
    }
    if (opcode == 0 || length < 0 || length > in.remaining()) {
      if (opcode == Mcap.CHUNK) {
        long fileEnd = in.endOf(in.remaining());
        McapChunk.salvage(in, this::note);
        catalog.endBlock(fileEnd, true);
      }
      throw new IOException("the record at byte " + offset + " is damaged");
    }
    long end = in.endOf(length);
    if (opcode == Mcap.CHUNK) {
      McapChunk.forEachRecord(in, this::note);
      catalog.endBlock(end, false);
    } else {
      note(opcode, in, length);
    }
    in.skipTo(end);
  }

  private void note(int opcode, ByteReader in, long length) throws IOException {
    if (opcode == Mcap.MESSAGE) {
      Mcap.message(in, length, catalog::note);
    } else {
      index.declare(opcode, in);
    }
  }
}
