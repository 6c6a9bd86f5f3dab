package io.diflo.msgs.recording.mcap;

import io.diflo.msgs.recording.storage.Block;
import io.diflo.msgs.recording.storage.BlockCatalog;
import io.diflo.msgs.recording.storage.ByteReader;
import io.diflo.msgs.recording.storage.DataFile;
import io.diflo.msgs.recording.storage.Declaration;
import io.diflo.msgs.recording.storage.ReadLimits;
import io.diflo.msgs.recording.storage.Signature;
import io.diflo.msgs.recording.storage.TimeSpan;
import io.diflo.msgs.recording.storage.Truncation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens an MCAP file by its summary section, or by an {@link McapScan} if it has none. */
public final class McapIndex {
  private static final Logger LOG = LoggerFactory.getLogger(McapIndex.class);
  private static final int TAIL_BYTES =
      Mcap.PREFIX_BYTES + Mcap.FOOTER_BODY_BYTES + Mcap.SIGNATURE_BYTES;

  private record Schema(String name, String language, String definition) {}

  private final BlockCatalog catalog = new BlockCatalog();
  private final Map<Integer, Schema> schemas = new HashMap<>();
  private boolean lacksSchemas;

  /** Opens the file at {@code source}, which the user knows as {@code path}. */
  public static DataFile open(Path path, Path source) {
    try {
      boolean finished = isFinished(source);
      Optional<BlockCatalog> summary = finished ? summary(path, source) : Optional.empty();
      BlockCatalog catalog =
          summary.isPresent() ? summary.get() : McapScan.catalog(source, finished);
      return catalog.toFile(path, source, Mcap::readBlock);
    } catch (IOException e) {
      throw DataFile.unreadable(path, e);
    }
  }

  BlockCatalog catalog() {
    return catalog;
  }

  /** Takes note of a schema or a channel, and ignores any other record. */
  void declare(int opcode, ByteReader in) throws IOException {
    if (opcode == Mcap.SCHEMA) {
      int id = in.uint16();
      schemas.putIfAbsent(id, new Schema(interned(in), interned(in), interned(in)));
    } else if (opcode == Mcap.CHANNEL) {
      int id = in.uint16();
      int schemaId = in.uint16();
      lacksSchemas |= schemaId != 0 && !schemas.containsKey(schemaId);
      Schema schema = schemas.getOrDefault(schemaId, new Schema("unknown", "", ""));
      catalog.declare(
          id,
          new Declaration(
              interned(in), schema.name(), interned(in), schema.language(), schema.definition()));
    }
  }

  private String interned(ByteReader in) throws IOException {
    return catalog.intern(Mcap.string(in));
  }

  private static boolean isFinished(Path file) throws IOException {
    long footerOffset = Files.size(file) - TAIL_BYTES;
    if (footerOffset < Mcap.SIGNATURE_BYTES) {
      return false;
    }
    try (ByteReader tail = ByteReader.open(file, footerOffset, TAIL_BYTES)) {
      int opcode = tail.uint8();
      tail.skip(Long.BYTES + Mcap.FOOTER_BODY_BYTES);
      return opcode == Mcap.FOOTER && Signature.MCAP.isStartOf(tail.bytes(Mcap.SIGNATURE_BYTES));
    }
  }

  /** Every part of a summary is optional. This is empty unless it has all that reading needs. */
  private static Optional<BlockCatalog> summary(Path path, Path file) throws ReadLimits.Exceeded {
    McapIndex index = new McapIndex();
    if (Truncation.isMetBy(() -> index.readSummary(file))) {
      LOG.warn("{}: its index is damaged, so all of the file is read to rebuild it", path);
      return Optional.empty();
    }
    return Optional.of(index.catalog).filter(all -> all.isComplete() && !index.lacksSchemas);
  }

  private void readSummary(Path file) throws IOException {
    long footerOffset = Files.size(file) - TAIL_BYTES;
    long start;
    try (ByteReader footer =
        ByteReader.open(file, footerOffset + Mcap.PREFIX_BYTES, Mcap.FOOTER_BODY_BYTES)) {
      start = footer.int64();
      footer.int64(); // Where each group of the summary's records starts.
      long coveredBytes = footer.position() - start; // The footer too, up to the CRC itself.
      if (start == 0) {
        return;
      }
      if (!Mcap.matches(footer.uint32(), file, start, coveredBytes)) {
        throw new IOException("the summary does not match its CRC");
      }
    }
    try (ByteReader summary = ByteReader.open(file, start, footerOffset - start)) {
      Mcap.forEachRecord(
          summary,
          (opcode, in, length) -> {
            if (opcode == Mcap.CHUNK_INDEX) {
              chunkIndex(in);
            } else {
              declare(opcode, in);
            }
          });
    }
  }

  private void chunkIndex(ByteReader in) throws IOException {
    TimeSpan span = new TimeSpan(in.int64(), in.int64());
    long offset = in.int64();
    long length = in.int64();
    Set<Integer> present = new HashSet<>();
    long end = in.endOf(in.uint32());
    while (in.position() < end) {
      present.add(in.uint16());
      in.int64();
    }
    // A chunk of nothing but declarations has times of zero, which are not the start of the file.
    if (!present.isEmpty() || !span.equals(TimeSpan.at(0))) {
      catalog.add(new Block(offset, length, span, present, false));
    }
  }
}
