package io.diflo.msgs.recording.sqlite;

import io.diflo.msgs.recording.storage.Block;
import io.diflo.msgs.recording.storage.BlockCatalog;
import io.diflo.msgs.recording.storage.ByteReader;
import io.diflo.msgs.recording.storage.DataFile;
import io.diflo.msgs.recording.storage.Declaration;
import io.diflo.msgs.recording.storage.Truncation;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** rosbag2's SQLite storage, cut off. Its tables' rows are told apart by their columns. */
final class SqliteSalvage {
  private static final Set<String> LANGUAGES = Set.of("ros2msg", "ros2idl");

  private final BlockCatalog catalog = new BlockCatalog();
  private final Map<Integer, Declaration> topics = new HashMap<>();
  private final Map<String, Declaration> definitions = new HashMap<>();

  private SqliteSalvage() {}

  /** Whether the file is shorter than it says. */
  static boolean isNeededFor(Path file) throws IOException {
    try (SqlitePages pages = new SqlitePages(file, 0)) {
      return pages.declaredBytes() > Files.size(file);
    }
  }

  static DataFile open(Path path, Path source) throws IOException {
    long written = Truncation.writtenBytes(source);
    SqliteSalvage salvage = new SqliteSalvage();
    try (SqlitePages pages = new SqlitePages(source, written)) {
      long end = written - written % pages.pageBytes();
      for (long offset = 0; offset < end; offset += pages.pageBytes()) {
        pages.forEachRow(offset, salvage::declare);
      }
      salvage.declareAll();
      for (long offset = 0; offset < end; offset += pages.pageBytes()) {
        salvage.catalog.offerBoundary(offset);
        pages.forEachRow(offset, messages(salvage.catalog::note));
      }
      salvage.catalog.cutAt(end, Files.size(source));
    }
    return salvage.catalog.toFile(
        path, source, (file, block, sink) -> read(file, written, block, sink));
  }

  private static void read(Path file, long written, Block block, Block.Sink sink)
      throws IOException {
    try (SqlitePages pages = new SqlitePages(file, written)) {
      for (long at = 0; at < block.length(); at += pages.pageBytes()) {
        pages.forEachRow(block.offset() + at, messages(sink));
      }
    }
  }

  /** The table {@code messages(id, topic_id, timestamp, data)}. */
  private static SqlitePages.Visitor messages(Block.Sink sink) {
    return (id, row) -> {
      if (row.size() >= 4
          && row.get(1) instanceof Long topic
          && row.get(2) instanceof Long nanos
          && row.get(3) instanceof byte[] data) {
        ByteReader in = ByteReader.of(new ByteArrayInputStream(data), data.length);
        sink.accept(topic.intValue(), nanos, in, data.length);
      }
    };
  }

  /**
   * The tables {@code topics(id, name, type, serialization_format)} and {@code
   * message_definitions(id, topic_type, encoding, encoded_message_definition)}.
   */
  private void declare(long id, List<@Nullable Object> row) throws IOException {
    if (row.size() >= 4
        && row.get(1) instanceof String first
        && row.get(2) instanceof String second
        && row.get(3) instanceof String third) {
      if (LANGUAGES.contains(second)) {
        definitions.put(
            catalog.intern(first), new Declaration("", first, "", second, catalog.intern(third)));
      } else if (second.contains("/")) {
        topics.put(
            (int) id,
            new Declaration(
                catalog.intern(first), catalog.intern(second), catalog.intern(third), "", ""));
      }
    }
  }

  private void declareAll() throws IOException {
    for (Map.Entry<Integer, Declaration> entry : topics.entrySet()) {
      Declaration topic = entry.getValue();
      Declaration type = definitions.getOrDefault(topic.typeName(), topic);
      catalog.declare(
          entry.getKey(),
          new Declaration(
              topic.topic(),
              topic.typeName(),
              topic.encoding(),
              type.language(),
              type.definition()));
    }
  }
}
