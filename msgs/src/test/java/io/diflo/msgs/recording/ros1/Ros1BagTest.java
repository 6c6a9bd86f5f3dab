package io.diflo.msgs.recording.ros1;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.cdr.Cdr;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.Warnings;
import io.diflo.msgs.recording.mcap.Bags;
import io.diflo.msgs.recording.storage.ByteWriter;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.InstalledTypes;
import io.diflo.msgs.schema.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Ros1BagTest {
  @TempDir Path folder;

  private Path file(byte[] bytes) throws IOException {
    return Files.write(folder.resolve("run.bag"), bytes);
  }

  private List<Long> timesOfCut(byte[] bytes) throws IOException {
    Path file = file(bytes);
    List<Long> times = new ArrayList<>();
    assertThat(Warnings.during(() -> times.addAll(Bags.times(file))))
        .singleElement()
        .asString()
        .containsPattern("cut off|index is damaged");
    return times;
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "bz2", "lz4"})
  void readsTwoPublishersInTimeOrderWithAndWithoutAnIndex(String compression) throws IOException {
    byte[] chunk = Ros1Bags.chunk(compression, Ros1Bags.records(3, 0, 2));

    assertThat(Bags.times(file(Ros1Bags.indexed(chunk, 3)))).containsExactly(0L, 2L, 3L);
    assertThat(timesOfCut(Ros1Bags.active(chunk))).containsExactly(0L, 2L, 3L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "lz4"})
  void readsTheChunkThatTheRecorderWasFilling(String compression) throws IOException {
    byte[] bag =
        Ros1Bags.active(
            Ros1Bags.chunk(compression, Ros1Bags.records(1)),
            Ros1Bags.chunk(compression, 0, new byte[0]),
            Bags.packed(compression, Ros1Bags.records(2, 3)));

    assertThat(timesOfCut(bag)).containsExactly(1L, 2L, 3L);
  }

  @Test
  void givesAGrowingPrefixWhereverTheFileIsCut() throws IOException {
    byte[] whole = Ros1Bags.indexed(Ros1Bags.chunk("none", Ros1Bags.records(0, 1, 2)), 2);
    List<Integer> counts = new ArrayList<>();
    for (int length = Ros1Bags.active().length; length < whole.length; length++) {
      counts.add(timesOfCut(Arrays.copyOf(whole, length)).size());
    }

    assertThat(counts).isSorted().containsOnly(0, 1, 2, 3);
  }

  @Test
  void neverTakesTheZerosOfAPowerLossForAMessagesEnd() throws IOException {
    byte[] bag = Ros1Bags.active(Ros1Bags.chunk("none", Ros1Bags.records(1, 0x01010101)));
    byte[] zeroed = Arrays.copyOf(Arrays.copyOf(bag, bag.length - 2), bag.length + 4096);

    assertThat(timesOfCut(zeroed)).containsExactly(1L);
  }

  @Test
  void refusesAChunkThatFailsItsChecksum() throws IOException {
    byte[] chunk = Ros1Bags.chunk("bz2", Ros1Bags.records(0, 1));
    chunk[new String(chunk, ISO_8859_1).indexOf("1AY&SY") + 6] ^= 1;
    Path file = file(Ros1Bags.indexed(chunk, 1));

    assertThatThrownBy(() -> Bags.times(file)).hasMessageContainingAll("run.bag", "CRC");
  }

  @Test
  void givesStandardTypesTheirRos2FormAndKeepsWhatWasRecorded() throws IOException {
    String definition =
        """
        string NOTE=a # is part of the text
        Header header
        Vector3 vector
        ===
        MSG: std_msgs/Header
        uint32 seq
        time stamp
        string frame_id
        ===
        MSG: geometry_msgs/Vector3
        float64 x
        float64 y
        float64 z
        """;
    ByteWriter data = new ByteWriter().uint32(41).uint32(5).uint32(6).string("imu");
    DoubleStream.of(1, 2, 3).mapToLong(Double::doubleToLongBits).forEach(data::uint64);
    byte[] records =
        Ros1Bags.joined(
            Ros1Bags.connection(0, "/v", "geometry_msgs/Vector3Stamped", definition),
            Ros1Bags.message(0, 7, data.toArray()));
    Path file = file(Ros1Bags.active(Ros1Bags.chunk("none", records)));
    List<Delivery> read = new ArrayList<>();
    Warnings.during(() -> Recording.open(file).read(Set.of("/v"), read::add));

    Message ros2 = Cdr.decode(BuiltInTypes.get("geometry_msgs/Vector3Stamped"), read.get(0).cdr());
    assertThat(read.get(0).message()).isEqualTo(ros2);
    assertThat(ros2.stampNanos()).hasValue(5_000_000_006L);
    assertThat(ros2.text("header.frame_id")).isEqualTo("imu");
    assertThat(ros2.number("vector.z")).isEqualTo(3);
    assertThat(read.get(0).asRecorded().integer("header.seq")).isEqualTo(41);
  }

  @Test
  void takesEachBagInAFolderForARecording() throws IOException {
    byte[] bag = Ros1Bags.indexed(Ros1Bags.chunk("none", Ros1Bags.records(0)), 0);
    Files.write(folder.resolve("run_0.bag"), bag);
    Files.write(folder.resolve("run_1.bag.active"), bag);

    assertThat(Recording.find(folder.toString(), InstalledTypes.NONE)).hasSize(2);
  }
}
