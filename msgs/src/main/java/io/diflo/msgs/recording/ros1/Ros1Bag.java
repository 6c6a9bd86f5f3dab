package io.diflo.msgs.recording.ros1;

import io.diflo.msgs.recording.storage.Block;
import io.diflo.msgs.recording.storage.BlockCatalog;
import io.diflo.msgs.recording.storage.ByteReader;
import io.diflo.msgs.recording.storage.Compression;
import io.diflo.msgs.recording.storage.DataFile;
import io.diflo.msgs.recording.storage.Declaration;
import io.diflo.msgs.recording.storage.ReadLimits;
import io.diflo.msgs.recording.storage.TimeSpan;
import io.diflo.msgs.recording.storage.Truncation;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A ROS 1 bag of version 2.0 (http://wiki.ros.org/Bags/FileFormat/2.0). After a line of text it is
 * a series of records, each a header of {@link Ros1Header}, a 32-bit length and that much data.
 * Messages lie in chunks, and the index at the end lists the connections and the chunks.
 */
public final class Ros1Bag {
  private static final Logger LOG = LoggerFactory.getLogger(Ros1Bag.class);

  static final String VERSION_LINE = "#ROSBAG V2.0\n";
  static final int MESSAGE = 2;
  static final int BAG_HEADER = 3;
  static final int CHUNK = 5;
  static final int CHUNK_INFO = 6;
  static final int CONNECTION = 7;

  /** Takes a record, whose data is the next bytes of {@code in}. It may leave them unread. */
  private interface Visitor {
    void visit(Ros1Header header, ByteReader in, long length) throws IOException;
  }

  private final Path file;
  private final BlockCatalog catalog = new BlockCatalog();

  /** Of the record being scanned. */
  private long offset = VERSION_LINE.length();

  private Ros1Bag(Path file) {
    this.file = file;
  }

  public static DataFile open(Path file) {
    try {
      Ros1Header header = bagHeader(file);
      Ros1Bag indexed = new Ros1Bag(file);
      boolean sound = !Truncation.isMetBy(() -> indexed.readIndex(header));
      BlockCatalog catalog =
          sound ? indexed.catalog : new Ros1Bag(file).scan(header.int64("index_pos"));
      return catalog.toFile(file, file, Ros1Bag::readBlock);
    } catch (IOException e) {
      throw DataFile.unreadable(file, e);
    }
  }

  private static Ros1Header bagHeader(Path file) throws IOException {
    try (ByteReader in = ByteReader.open(file, 0, Files.size(file))) {
      if (!in.text(VERSION_LINE.length()).equals(VERSION_LINE)) {
        throw new IOException("it is older than version 2.0; update it with 'rosbag fix'");
      }
      Ros1Header header = Ros1Header.read(in);
      if (header.has("encryptor") && !header.text("encryptor").endsWith("NoEncryptor")) {
        throw new IOException("it is encrypted; decrypt it with 'rosbag decrypt'");
      }
      return header;
    }
  }

  private void readIndex(Ros1Header bagHeader) throws IOException {
    long start = bagHeader.int64("index_pos");
    if (start == 0) {
      throw new IOException("the recorder never wrote the index");
    }
    List<Block> chunks = new ArrayList<>();
    try (ByteReader index = ByteReader.open(file, start, Files.size(file) - start)) {
      forEachRecord(
          index,
          (header, in, length) -> {
            if (header.op() == CHUNK_INFO) {
              chunks.add(chunkInfo(header, in, start));
            } else {
              note(header, in, length);
            }
          });
    }
    chunks.stream().filter(chunk -> !chunk.channels().isEmpty()).forEach(catalog::add);
    if (chunks.size() != bagHeader.int32("chunk_count")
        || !(chunks.isEmpty() || catalog.isComplete())) {
      throw new IOException("the index is incomplete");
    }
  }

  private Block chunkInfo(Ros1Header header, ByteReader in, long indexOffset) throws IOException {
    Set<Integer> connections = new HashSet<>();
    for (int i = Math.min(header.int32("count"), ReadLimits.CHANNELS); i > 0; i--) {
      connections.add((int) in.uint32());
      in.uint32(); // Its number of messages.
    }
    long start = header.int64("chunk_pos");
    TimeSpan span = new TimeSpan(header.nanos("start_time"), header.nanos("end_time"));
    return new Block(start, indexOffset - start, span, connections, false);
  }

  /** Reads every chunk. Damage is where the writer died, unless an index follows it. */
  private BlockCatalog scan(long indexOffset) throws IOException {
    long size = Files.size(file);
    if (indexOffset > offset && indexOffset <= Truncation.writtenBytes(file)) {
      LOG.warn("{}: its index is damaged, so all of the file is read to rebuild it", file);
      scanTo(indexOffset);
    } else {
      Truncation.isMetBy(() -> scanTo(Truncation.writtenBytes(file)));
      catalog.cutAt(offset, size);
    }
    return catalog;
  }

  private void scanTo(long fileEnd) throws IOException {
    try (ByteReader in = ByteReader.open(file, offset, fileEnd - offset)) {
      for (; in.remaining() > 0; offset = in.position()) {
        catalog.endBlock(offset, false);
        Ros1Header header = Ros1Header.read(in);
        long length = in.uint32();
        // A recorder fills in a chunk's lengths only once the chunk is complete.
        if (header.op() == CHUNK && (length == 0 || length > in.remaining())) {
          salvage(header, in, this::note);
          catalog.endBlock(fileEnd, true);
          throw new EOFException();
        }
        long end = in.endOf(length);
        if (header.op() == CHUNK) {
          chunk(header, in.part(length), this::note);
          catalog.endBlock(end, false);
        }
        in.skipTo(end);
      }
    }
  }

  private void note(Ros1Header header, ByteReader in, long length) throws IOException {
    if (header.op() == MESSAGE) {
      catalog.note(header.int32("conn"), header.nanos("time"), in, length);
    } else if (header.op() == CONNECTION) {
      Ros1Header connection = Ros1Header.read(in, length);
      catalog.declare(
          header.int32("conn"),
          new Declaration(
              catalog.intern(header.text("topic")),
              catalog.intern(connection.text("type")),
              Declaration.ROS1,
              "ros1msg",
              catalog.intern(connection.text("message_definition"))));
    }
  }

  /** A block starts with its one chunk. */
  private static void readBlock(Path file, Block block, Block.Sink sink) throws IOException {
    Visitor messages =
        (header, in, length) -> {
          if (header.op() == MESSAGE) {
            sink.accept(header.int32("conn"), header.nanos("time"), in, length);
          }
        };
    try (ByteReader in = ByteReader.open(file, block.offset(), block.length())) {
      Ros1Header header = Ros1Header.read(in);
      long length = in.uint32();
      if (block.cut()) {
        salvage(header, in, messages);
      } else {
        chunk(header, in.part(length), messages);
      }
    }
  }

  private static void chunk(Ros1Header header, ByteReader packed, Visitor visitor)
      throws IOException {
    long size = Integer.toUnsignedLong(header.int32("size"));
    ReadLimits.check("a chunk", size, ReadLimits.CHUNK_BYTES);
    InputStream unpacked = Compression.unpack(header.text("compression"), packed);
    try (ByteReader records = ByteReader.of(unpacked, size)) {
      forEachRecord(records, visitor);
      // Only at its end does a compressed stream verify its checksum.
      if (unpacked.read() >= 0) {
        throw new IOException("a chunk is damaged: it does not match its size");
      }
    }
  }

  private static void salvage(Ros1Header header, ByteReader rest, Visitor visitor)
      throws IOException {
    Truncation.isMetBy(
        () -> {
          ByteReader packed = rest.part(rest.remaining());
          InputStream unpacked = Compression.unpack(header.text("compression"), packed);
          try (ByteReader records = ByteReader.of(unpacked, ReadLimits.CHUNK_BYTES)) {
            forEachRecord(records, visitor);
          }
        });
  }

  private static void forEachRecord(ByteReader in, Visitor visitor) throws IOException {
    while (in.remaining() > 0) {
      Ros1Header header = Ros1Header.read(in);
      long length = in.uint32();
      long end = in.endOf(length);
      visitor.visit(header, in, length);
      in.skipTo(end);
    }
  }
}
