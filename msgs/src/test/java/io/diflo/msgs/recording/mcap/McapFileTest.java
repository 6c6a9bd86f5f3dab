package io.diflo.msgs.recording.mcap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.BagWriter;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.Topic;
import io.diflo.msgs.recording.Warnings;
import io.diflo.msgs.recording.storage.ByteWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class McapFileTest {
  private static final long SECOND = 1_000_000_000L;

  @TempDir Path folder;

  private Path file(byte[] bytes) throws IOException {
    return Files.write(folder.resolve("run.mcap"), bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "zstd", "lz4"})
  void readsAChunkInTimeOrderPastATopicOfNonsense(String compression) throws IOException {
    assertThat(Bags.times(file(Bags.mcap(Bags.chunk(compression, Bags.records(3, 1, 2))))))
        .containsExactly(1L, 2L, 3L);
  }

  @Test
  void sortsAnUnchunkedFileOfSeveralBlocks() throws IOException {
    long[] backwards = LongStream.range(0, 40_000).map(i -> 40_000 - i).toArray();

    assertThat(Bags.times(file(Bags.mcap(Bags.records(backwards))))).hasSize(40_000).isSorted();
  }

  @Test
  void mergesChunksWhoseTimesOverlap() {
    Path file = Bags.write(folder, 2, 9 * SECOND, 1, 8 * SECOND, 3);

    assertThat(Bags.times(file)).containsExactly(1L, 2L, 3L, 8 * SECOND, 9 * SECOND);
  }

  @Test
  void namesATopicThatCannotBeDecodedOnlyWhenItIsSelected() throws IOException {
    Recording recording = Recording.open(file(Bags.mcap(Bags.records(1))));

    assertThat(recording.topics()).extracting(Topic::typeName).contains("demo/msg/Junk");
    assertThatThrownBy(() -> recording.read(Set.of("/junk"), delivery -> {}))
        .hasMessageContaining("cannot decode /junk");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "zstd"})
  void readsUpToACutInsideAChunkAndSaysSo(String compression) throws IOException {
    byte[] whole =
        Bags.mcap(Bags.chunk(compression, Bags.records(LongStream.range(0, 10_000).toArray())));
    Path cut = file(Arrays.copyOf(whole, whole.length * 3 / 4));
    List<Long> times = new ArrayList<>();

    assertThat(Warnings.during(() -> times.addAll(Bags.times(cut))))
        .singleElement()
        .asString()
        .contains("cut off");
    assertThat(times)
        .hasSizeBetween(5000, 9000)
        .isEqualTo(LongStream.range(0, times.size()).boxed().toList());
  }

  @Test
  void givesAGrowingPrefixWhereverTheFileIsCut() throws IOException {
    byte[] whole = Files.readAllBytes(Bags.write(folder.resolve("bag"), 1, 6 * SECOND, 7 * SECOND));
    List<Integer> counts = new ArrayList<>();
    for (int length = Mcap.SIGNATURE_BYTES; length < whole.length; length++) {
      Path cut = file(Arrays.copyOf(whole, length));
      Warnings.during(() -> counts.add(Bags.times(cut).size()));
    }

    assertThat(counts).isSorted().containsOnly(0, 2, 3);
  }

  @Test
  void refusesDataThatDoesNotMatchItsCrc() throws IOException {
    byte[] chunk = Bags.chunk("", Bags.records(1));
    chunk[chunk.length - 1] ^= 1;
    byte[] unchunked = Bags.mcap(Bags.records(1));
    unchunked[new String(unchunked, ISO_8859_1).indexOf("!?")] ^= 1;

    assertThatThrownBy(() -> Bags.times(file(Bags.mcap(chunk))))
        .hasMessageContainingAll("chunk", "CRC");
    assertThatThrownBy(() -> Bags.times(file(unchunked))).hasMessageContaining("its CRC");
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "protobuf"})
  void namesAnEncodingThatItCannotDecode(String encoding) throws IOException {
    ByteWriter channel =
        new ByteWriter().uint16(1).uint16(0).string("/a").string(encoding).uint32(0);
    Recording bag =
        Recording.open(file(Bags.mcap(new ByteWriter().record(Mcap.CHANNEL, channel).toArray())));

    assertThatThrownBy(bag.topics().get(0)::requireType)
        .hasMessageContaining("encoding is '" + encoding);
  }

  @Test
  void neverLoadsAChunkWithoutASelectedTopic() throws IOException {
    try (BagWriter bag = BagWriter.create(folder.resolve("bag"))) {
      bag.write(Bags.delivery("/b", 1));
      bag.write(Bags.delivery("/b", 6 * SECOND));
      bag.write(Bags.delivery("/a", 7 * SECOND));
    }
    byte[] bytes = Files.readAllBytes(folder.resolve("bag/bag_0.mcap"));
    bytes[new String(bytes, ISO_8859_1).indexOf("zstd") + 20] ^= 0x55;
    Recording damaged = Recording.open(file(bytes));

    assertThat(Bags.times(damaged)).containsExactly(7 * SECOND);
    assertThatThrownBy(() -> damaged.read(Set.of("/b"), delivery -> {}))
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void rebuildsADamagedSummary() throws IOException {
    byte[] bytes = Files.readAllBytes(Bags.write(folder.resolve("bag"), 1));
    bytes[new String(bytes, ISO_8859_1).lastIndexOf("int32 data")] = '!';
    Path damaged = file(bytes);

    assertThat(Warnings.during(() -> assertThat(Bags.times(damaged)).containsExactly(1L)))
        .singleElement()
        .asString()
        .contains("index is damaged");
  }
}
