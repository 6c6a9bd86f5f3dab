package io.diflo.msgs.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.cdr.Cdr;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.mcap.Bags;
import io.diflo.msgs.recording.ros1.Ros1Bags;
import io.diflo.msgs.recording.sqlite.SqliteFileTest;
import io.diflo.msgs.schema.InstalledTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Damaged input is read or refused. It never escapes as some other exception. For a longer run,
 * give Maven {@code -Dtest=MutationTest -Dfuzz.times=100 -Dfuzz.seed=2}.
 */
class MutationTest {
  private static final int TIMES = Integer.getInteger("fuzz.times", 1);
  private static final byte[] EXTREMES = {0, 1, 0x7f, (byte) 0x80, (byte) 0xff};

  private final Random random = new Random(Long.getLong("fuzz.seed", 1));

  @TempDir Path folder;

  private interface Parser {
    void parse(byte[] bytes) throws IOException;
  }

  private void mutate(byte[] sound, int rounds, Parser parser) throws IOException {
    parser.parse(sound);
    int refused = 0;
    for (int round = 0; round < rounds * TIMES; round++) {
      byte[] bytes =
          Arrays.copyOf(sound, round % 8 == 0 ? 1 + random.nextInt(sound.length) : sound.length);
      for (int edit = random.nextInt(3); edit >= 0; edit--) {
        edit(bytes, sound);
      }
      try {
        parser.parse(bytes);
      } catch (BadInputException e) {
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }

  private void edit(byte[] bytes, byte[] sound) {
    int at = random.nextInt(bytes.length);
    int length = Math.min(1 + random.nextInt(8), bytes.length - at);
    switch (random.nextInt(4)) {
      case 0 -> bytes[at] = (byte) random.nextInt();
      case 1 -> bytes[at] = sound[random.nextInt(sound.length)];
      case 2 -> Arrays.fill(bytes, at, at + length, EXTREMES[random.nextInt(EXTREMES.length)]);
      default ->
          System.arraycopy(sound, random.nextInt(sound.length - length + 1), bytes, at, length);
    }
  }

  private void mutateFile(byte[] sound, String topic) throws IOException {
    mutate(
        sound,
        300,
        bytes -> {
          Path file = Files.write(folder.resolve("mutant"), bytes);
          Warnings.during(
              () -> {
                Recording recording = Recording.open(file);
                RecordingSummary.of(recording);
                Extent.of(recording);
                recording.read(Set.of(topic), Delivery::message);
              });
        });
  }

  @Test
  void definitionsAreReadOrRefused() throws IOException {
    String text =
        "int8 A=1\nstring<=4[<=2] s ['a']\nfloat32[2] f [1,2]\nB b\n===\nMSG: demo/B\nbool x true";
    mutate(
        text.getBytes(UTF_8), 3000, bytes -> MessageType.parse("demo/A", new String(bytes, UTF_8)));
  }

  @Test
  void idlIsReadOrRefused() throws IOException {
    String text =
        "module d { module msg { typedef long l2[2]; const long C = 1; struct A { @x(y=\"z\") l2 a; sequence<string<2>, 3> b; /* c */ }; }; };";
    mutate(
        text.getBytes(UTF_8),
        3000,
        bytes -> InstalledTypes.NONE.parseIdl("d/msg/A", new String(bytes, UTF_8)));
  }

  @Test
  void ros1BagsAreReadOrRefused() throws IOException {
    for (String compression : List.of("none", "bz2", "lz4")) {
      mutateFile(Ros1Bags.indexed(Ros1Bags.chunk(compression, Ros1Bags.records(0, 1)), 1), "/a");
    }
    mutateFile(Ros1Bags.active(Ros1Bags.chunk("none", Ros1Bags.records(0, 1))), "/a");
  }

  @Test
  void databasesThatWereCutOffAreReadOrRefused() throws IOException, SQLException {
    Path file = folder.resolve("run.db3");
    try (Connection db = SqliteFileTest.recorder(file)) {
      SqliteFileTest.execute(
          db,
          "INSERT INTO messages VALUES (4, 2, 9, zeroblob(700))",
          "CREATE TABLE last(x)",
          "PRAGMA journal_mode = DELETE",
          "PRAGMA page_size = 512",
          "VACUUM");
    }
    byte[] whole = Files.readAllBytes(file);
    mutateFile(Arrays.copyOf(whole, whole.length - 1), "/a");
  }

  @Test
  void messagesAreReadOrRefused() throws IOException {
    MessageType type =
        MessageType.parse(
            "demo/A", "string[] s [a,b]\nwstring w c\nint64[] n [1]\nnav_msgs/Path p");
    mutate(Cdr.encode(Message.builder(type).build()), 3000, bytes -> Cdr.decode(type, bytes));
  }

  @Test
  void bagsAreReadOrRefused() throws IOException {
    mutateFile(Files.readAllBytes(Bags.write(folder.resolve("bag"), 1, 2)), "/a");
    mutateFile(Bags.mcap(Bags.records(1, 2)), "/a");
    mutateFile(Bags.mcap(Bags.chunk("lz4", Bags.records(1, 2))), "/a");
  }

  @Test
  void tablesAreReadOrRefused() throws IOException {
    mutateFile("Title\ntime,x,\"y\"\n0,1e2,\"a\"\n0.1,,2\n0.2,nan,3\n".getBytes(UTF_8), Rows.TOPIC);
  }
}
