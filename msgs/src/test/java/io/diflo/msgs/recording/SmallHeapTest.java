package io.diflo.msgs.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.mcap.Bags;
import io.diflo.msgs.recording.ros1.Ros1Bags;
import io.diflo.msgs.recording.sqlite.SqliteFileTest;
import io.diflo.msgs.recording.storage.ByteWriter;
import io.diflo.msgs.schema.MessageType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Files that ask for gigabytes, read by a process with a heap of 256 MB. */
class SmallHeapTest {
  private static final int MEBIBYTE = 1 << 20;

  @TempDir Path folder;

  private final Map<String, String> expected = new TreeMap<>();

  /** Prints what comes of decoding each file's /a or /rows. Running out of memory ends it. */
  public static void main(String[] files) {
    for (String file : files) {
      long startNanos = System.nanoTime();
      List<MessageType> read = new ArrayList<>();
      String outcome;
      try {
        Recording.open(Path.of(file))
            .read(Set.of("/a", Rows.TOPIC), a -> read.add(a.message().type()));
        outcome = "read " + read.size();
      } catch (BadInputException e) {
        outcome = e.getMessage();
      }
      System.out.printf("%5d ms %s%n", (System.nanoTime() - startNanos) / 1_000_000, outcome);
    }
  }

  @Test
  @Timeout(120)
  void refusesLiesBombsAndEndlessNesting() throws Exception {
    lies();
    bombs();
    definitions();
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeapTest.class.getName()));
    command.addAll(expected.keySet());
    Process reader =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(reader.getInputStream().readAllBytes(), UTF_8);
    System.out.print(output);

    assertThat(reader.waitFor()).as(output).isZero();
    assertThat(output.lines().filter(line -> line.matches(" *\\d+ ms .*")).toList())
        .zipSatisfy(expected.values(), (line, reason) -> assertThat(line).contains(reason));
  }

  private void lies() throws IOException, SQLException {
    ByteWriter endless = new ByteWriter().uint8(Bags.MESSAGE).uint64(1L << 40);
    add("record.mcap", Bags.mcap(endless.toArray()), "is damaged");
    byte[] small = Zstd.compress(Bags.records(1));
    add("size.mcap", Bags.mcap(Bags.chunk("zstd", 1L << 40, 0, small)), "over the limit");
    add("short.mcap", Bags.mcap(Bags.chunk("zstd", 400 * MEBIBYTE, 0, small)), "ends too early");
    byte[] header = new ByteWriter().uint32(Integer.MAX_VALUE).toArray();
    add("header.bag", Ros1Bags.indexed(Ros1Bags.chunk("none", header), 1), "header is damaged");
    add("size.bag", Ros1Bags.indexed(Ros1Bags.chunk("lz4", -1, small), 1), "over the limit");
    add("array.mcap", message("float64[] x", new ByteWriter().uint32(-1)), "x needs 4294967295");
    try (Connection db = SqliteFileTest.recorder(folder.resolve("blob.db3"))) {
      SqliteFileTest.execute(db, "INSERT INTO messages VALUES (4, 1, 9, zeroblob(60000000))");
    }
    expected.put("blob.db3", "too big");
  }

  private void bombs() throws IOException {
    byte[] none = {};
    add("zeros.mcap", chunk(none, 400, new byte[MEBIBYTE]), "zeros in place of a record");
    add("message.mcap", chunk(hugeMessage(1, 400), 400, new byte[MEBIBYTE]), "over the limit");
    add("unselected.mcap", chunk(hugeMessage(2, 400), 400, new byte[MEBIBYTE]), "read 1");
    byte[] large = Ros1Bags.joined(hugeMessage(1, 1), new byte[MEBIBYTE]);
    add("crowd.mcap", chunk(none, 400, large), "time order takes more than the limit");
    add(
        "file.db3.zstd",
        zstd("SQLite format 3\0".getBytes(UTF_8), 400, new byte[MEBIBYTE]),
        "unpacks to more");
    byte[] bz2 = Bags.packed("bz2", new byte[MEBIBYTE]);
    add("zeros.bag", Ros1Bags.indexed(Ros1Bags.chunk("bz2", 400 * MEBIBYTE, bz2), 1), "damaged");
    ByteWriter packed = new ByteWriter().raw(Bags.records());
    packed.record(Bags.MESSAGE, Bags.header(1, 1).raw(Zstd.compress(new byte[100 * MEBIBYTE])));
    add("frame.mcap", Bags.mcap(packed.toArray()), "over the limit");
    add("blank.csv.gz", gzip("\n"), "a row has more than");
    add("wide.csv.gz", gzip("1".repeat(1023) + ","), "a row has more than");
  }

  private void definitions() throws IOException {
    StringBuilder deep = new StringBuilder("T0 t\n");
    StringBuilder wide = new StringBuilder("T0 t\n");
    for (int i = 0; i < 500; i++) {
      deep.append("===\nMSG: demo/T%d\nT%d t\n".formatted(i, i + 1));
    }
    for (int i = 0; i < 30; i++) {
      wide.append("===\nMSG: demo/T%d\n".formatted(i));
      wide.append(i < 29 ? "T%1$d a\nT%1$d b\n".formatted(i + 1) : "string x");
    }
    ByteWriter zeros = new ByteWriter().raw(new byte[4 * MEBIBYTE]);
    add("deep.mcap", message(deep.toString(), zeros), "nest more than 32 deep");
    add("doubling.mcap", message(wide.toString(), zeros), "more than 1000000 values");
    add("loop.mcap", message("A again", zeros), "contains itself");
    add("long.mcap", message("#".repeat(2 * MEBIBYTE), zeros), "is longer than");
  }

  private void add(String name, byte[] bytes, String reason) throws IOException {
    Files.write(folder.resolve(name), bytes);
    expected.put(name, reason);
  }

  private static byte[] message(String definition, ByteWriter body) {
    ByteWriter records = new ByteWriter();
    Bags.declare(records, 1, "/a", "demo/msg/A", definition);
    records.record(Bags.MESSAGE, Bags.header(1, 1).uint32(0x100).raw(body.toArray()));
    return Bags.mcap(records.toArray());
  }

  /** The start of a message, up to its payload. */
  private static byte[] hugeMessage(int channel, long mebibytes) {
    return new ByteWriter()
        .uint8(Bags.MESSAGE)
        .uint64(Bags.MESSAGE_HEADER_BYTES + mebibytes * MEBIBYTE)
        .raw(Bags.header(channel, 1).toArray())
        .toArray();
  }

  /** A bag whose one chunk has a sound message, then {@code start}, and then the repeats. */
  private static byte[] chunk(byte[] start, int repeats, byte[] repeated) {
    byte[] first = Ros1Bags.joined(Bags.records(1), start);
    long size = first.length + (long) repeats * repeated.length;
    return Bags.mcap(Bags.chunk("zstd", size, 0, zstd(first, repeats, repeated)));
  }

  /** Frames that follow each other unpack as one stream. */
  private static byte[] zstd(byte[] start, int repeats, byte[] repeated) {
    ByteWriter frames = new ByteWriter().raw(Zstd.compress(start));
    Collections.nCopies(repeats, Zstd.compress(repeated)).forEach(frames::raw);
    return frames.toArray();
  }

  private static byte[] gzip(String repeated) throws IOException {
    ByteWriter members = new ByteWriter().raw(gzipped("time,x\n0,1\n"));
    byte[] mebibyte = gzipped(repeated.repeat(MEBIBYTE / repeated.length()));
    Collections.nCopies(1000, mebibyte).forEach(members::raw);
    return members.toArray();
  }

  private static byte[] gzipped(String text) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(text.getBytes(UTF_8));
    }
    return packed.toByteArray();
  }
}
