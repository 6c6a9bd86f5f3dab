package io.diflo.msgs.recording.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.github.luben.zstd.Zstd;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.Warnings;
import io.diflo.msgs.recording.mcap.Bags;
import io.diflo.msgs.recording.storage.ByteWriter;
import io.diflo.msgs.schema.InstalledTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Also writes the databases that other tests damage. */
public class SqliteFileTest {
  @TempDir Path folder;

  /** A recorder in write-ahead mode, part of the way through a Humble bag. */
  public static Connection recorder(Path file) throws SQLException {
    Connection db = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
    execute(
        db,
        "PRAGMA journal_mode = WAL",
        "CREATE TABLE topics(id INTEGER PRIMARY KEY, name, type, serialization_format)",
        "CREATE TABLE messages(id INTEGER PRIMARY KEY, topic_id, timestamp, data)",
        "INSERT INTO topics VALUES (1, '/a', 'std_msgs/msg/Int32', 'cdr'), (2, '/b', 'demo/msg/B', 'cdr')",
        "INSERT INTO messages VALUES (1, 1, 7, x'0001000007000000'), (2, 1, 5, x'0001000005000000')",
        "INSERT INTO messages VALUES (3, 2, 4, x'00010000ff')");
    return db;
  }

  public static void execute(Connection db, String... statements) throws SQLException {
    for (String statement : statements) {
      try (Statement sql = db.createStatement()) {
        sql.execute(statement);
      }
    }
  }

  /** 3000 rows on /a among long ones on /b: enough for a tree of three levels. */
  private byte[] longBag() throws SQLException, IOException {
    Path file = folder.resolve("long.db3");
    try (Connection db = recorder(file)) {
      execute(
          db,
          "DELETE FROM messages",
          "CREATE INDEX timestamp_idx ON messages (timestamp)",
          "CREATE TABLE message_definitions(id INTEGER PRIMARY KEY, topic_type, encoding, encoded_message_definition)",
          "INSERT INTO message_definitions VALUES (1, 'demo/msg/B', 'ros2msg', 'uint8[] data')");
      db.setAutoCommit(false);
      try (PreparedStatement insert =
          db.prepareStatement("INSERT INTO messages VALUES (NULL, ?, ?, ?)")) {
        for (int i = 0; i < 6000; i++) {
          insert.setInt(1, 1 + i % 2);
          insert.setLong(2, i / 2);
          insert.setBytes(3, i % 2 == 0 ? Bags.delivery("/a", i / 2).cdr() : filled(i / 2));
          insert.execute();
        }
      }
      db.commit();
    }
    return Files.readAllBytes(file);
  }

  private static byte[] filled(long nanos) {
    byte[] data = new byte[nanos % 100 == 0 ? 9000 : 900];
    Arrays.fill(data, (byte) (1 + nanos % 100));
    return new ByteWriter().uint32(0x100).uint32(data.length).raw(data).toArray();
  }

  @ParameterizedTest
  @CsvSource({"0.1, false", "0.5, false", "0.9999, false", "0.5, true"})
  void readsEveryWholeRowBeforeACut(double share, boolean zeroed) throws SQLException, IOException {
    byte[] whole = longBag();
    byte[] cut = Arrays.copyOf(whole, (int) (share * whole.length));
    Path file =
        Files.write(folder.resolve("cut.db3"), zeroed ? Arrays.copyOf(cut, whole.length) : cut);
    List<Recording> opened = new ArrayList<>();

    assertThat(Warnings.during(() -> opened.add(Recording.open(file))))
        .singleElement()
        .asString()
        .contains("cut off");
    List<Long> times = Bags.times(opened.get(0));
    assertThat(times.size()).isCloseTo((int) (share * 3000), within(40));
    assertThat(times).isEqualTo(LongStream.range(0, times.size()).boxed().toList());
    List<Delivery> others = new ArrayList<>();
    opened.get(0).read(Set.of("/b"), others::add);
    assertThat(others.size()).isCloseTo(times.size(), within(1));
    assertThat(others).allMatch(b -> Arrays.equals(b.cdr(), filled(b.receivedNanos())));
  }

  @Test
  void takesAMissingDefinitionFromAFolderOfTypes() throws SQLException, IOException {
    Path file = folder.resolve("run.db3");
    recorder(file).close();
    Files.writeString(
        Files.createDirectories(folder.resolve("demo/msg")).resolve("B.msg"), "int8 level");
    List<Long> levels = new ArrayList<>();
    Recording.find(file.toString(), new InstalledTypes(List.of(folder)))
        .get(0)
        .read(Set.of("/b"), b -> levels.add(b.message().integer("level")));

    assertThat(levels).containsExactly(-1L);
    assertThatThrownBy(() -> Recording.open(file).read(Set.of("/b"), b -> {}))
        .hasMessageContainingAll("/b", "demo/msg/B", "--msg-path");
  }

  @ParameterizedTest
  @CsvSource({
    "ros2msg, float64 wrong, data",
    "ros2msg, !?, data",
    "ros2msg, int32 own, own",
    "ros2idl, module std_msgs { module msg { struct Int32 { long own; }; }; };, own"
  })
  void prefersTheBagsDefinitionUnlessItsMessagesRefuteIt(String language, String text, String field)
      throws SQLException {
    try (Connection db = recorder(folder.resolve("run.db3"))) {
      execute(
          db,
          "CREATE TABLE message_definitions(topic_type, encoding, encoded_message_definition)",
          "INSERT INTO message_definitions VALUES ('std_msgs/msg/Int32', '%s', '%s')"
              .formatted(language, text));
    }
    List<Long> values = new ArrayList<>();
    Recording.open(folder).read(Set.of("/a"), a -> values.add(a.message().integer(field)));

    assertThat(values).containsExactly(5L, 7L);
  }

  @Test
  void refusesAViewThatNeverEnds() throws SQLException {
    try (Connection db = recorder(folder.resolve("run.db3"))) {
      execute(
          db,
          "DROP TABLE messages",
          "CREATE VIEW messages AS WITH RECURSIVE n(timestamp) AS (SELECT 1 UNION ALL SELECT timestamp + 1 FROM n) SELECT * FROM n");
    }

    assertThatThrownBy(() -> Recording.open(folder)).hasMessageContaining("not a bag");
  }

  @Test
  void usesBuiltInTypesAndLeavesNothingBesideTheFile() throws SQLException {
    Path file = folder.resolve("run #1? é%20.db3");
    recorder(file).close();
    Recording recording = Recording.open(file);

    assertThat(Bags.times(recording)).containsExactly(5L, 7L);
    assertThat(recording.startNanos()).isEqualTo(4);
    assertThat(recording.topics().get(1).type()).isEmpty();
    assertThat(folder.toFile().list()).hasSize(1);
  }

  @Test
  void usesTheDefinitionsInTheBag() throws SQLException {
    try (Connection db = recorder(folder.resolve("run.db3"))) {
      execute(
          db,
          "CREATE TABLE message_definitions(topic_type, encoding, encoded_message_definition)",
          "INSERT INTO message_definitions VALUES ('demo/msg/B', 'ros2msg', 'int8 level')");
    }
    List<Long> levels = new ArrayList<>();
    Recording.open(folder).read(Set.of("/b"), b -> levels.add(b.message().integer("level")));

    assertThat(levels).containsExactly(-1L);
  }

  @Test
  void readsTheLogThatAKilledRecorderLeft() throws SQLException, IOException {
    Path killed = folder.resolve("killed.db3");
    Connection db = recorder(folder.resolve("live.db3"));
    try (db) {
      Files.copy(folder.resolve("live.db3"), killed);
      Files.copy(folder.resolve("live.db3-wal"), folder.resolve("killed.db3-wal"));
    }

    assertThat(Bags.times(killed)).containsExactly(5L, 7L);
    assertThat(folder.resolve("killed.db3-shm")).doesNotExist();
  }

  @Test
  void readsCompressedFilesAndCompressedMessages() throws SQLException, IOException {
    Path plain = folder.resolve("run.db3");
    String packed = HexFormat.of().formatHex(Zstd.compress(Bags.delivery("/a", 9).cdr()));
    try (Connection db = recorder(plain)) {
      execute(db, "INSERT INTO messages VALUES (4, 1, 9, x'" + packed + "')");
    }
    Path file =
        Files.write(folder.resolve("run.db3.zstd"), Zstd.compress(Files.readAllBytes(plain)));

    assertThat(Bags.times(file)).containsExactly(5L, 7L, 9L);
  }
}
