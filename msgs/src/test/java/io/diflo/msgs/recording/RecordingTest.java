package io.diflo.msgs.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.mcap.Bags;
import io.diflo.msgs.schema.InstalledTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordingTest {
  private static final long SECOND = 1_000_000_000L;

  @TempDir Path folder;
  @TempDir Path scratch;

  private void part(String name, long... nanos) throws IOException {
    Files.move(Bags.write(scratch.resolve(name), nanos), folder.resolve(name));
  }

  private List<Recording> find(String suffix) {
    return Recording.find(folder + suffix, InstalledTypes.NONE);
  }

  @ParameterizedTest
  @CsvSource({"@1:3, '[11, 12]'", "@1.5:, '[12, 13]'", "@:1, [10]", "@:99, '[10, 11, 12, 13]'"})
  void takesARangeInSecondsFromTheFirstMessage(String range, String seconds) {
    Bags.write(folder, 10 * SECOND, 11 * SECOND, 12 * SECOND, 13 * SECOND);
    Recording recording = find(range).get(0);

    assertThat(Bags.times(recording).stream().map(nanos -> nanos / SECOND).toList())
        .hasToString(seconds);
    assertThat(recording.startNanos()).isEqualTo(10 * SECOND);
    assertThat(recording.name()).isEqualTo(folder + range);
  }

  @ParameterizedTest
  @CsvSource({
    "@2:1, must end after",
    "@10-95, such as @10:95",
    "@5:, only 1.000 s long",
    "/x@1:2, no such file"
  })
  void refusesARangeThatMeansNothing(String range, String reason) {
    Bags.write(folder, 0, SECOND);

    assertThatThrownBy(() -> find(range))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void joinsTimesFrom1970ToThoseAfterTheClockWasSet() {
    long set = 1_700_000_000 * SECOND;
    Bags.write(folder, 5 * SECOND, 6 * SECOND, set, set + SECOND);
    List<Recording> found = new ArrayList<>();
    List<String> warnings = Warnings.during(() -> found.addAll(find("@0.5:1.5")));
    List<Long> times = new ArrayList<>();
    found.get(0).read(Set.of("/a"), a -> times.add(a.receivedNanos()));

    assertThat(warnings).singleElement().asString().contains("before its clock was set");
    assertThat(times).containsExactly(set - 1_000_000, set);
    assertThat(Extent.of(found.get(0))).isEqualTo(new Extent(times.get(0), set));
  }

  @Test
  void joinsTimesOfZeroToThoseAfterTheSimulatedClockWasHeard() {
    Bags.write(folder, 0, 0, 5000 * SECOND, 5004 * SECOND);

    assertThat(RecordingSummary.of(Recording.open(folder)).durationSeconds()).isEqualTo(4.001);
  }

  @ParameterizedTest
  @CsvSource({
    "a.ulg, 554c6f67011235, PX4 ULog, ulog2csv",
    "a.bin, a3958080, DataFlash, mavlogdump",
    "a.parquet, 504152311504, Parquet, read_parquet",
    "a.xlsx, 504b0304, xlsx, CSV",
    "a.mat, 4d41544c414220352e30204d4154, MAT file, writematrix"
  })
  void namesAForeignFormatAndHowToConvertIt(String name, String hex, String format, String tool)
      throws IOException {
    Path file = Files.write(folder.resolve(name), HexFormat.of().parseHex(hex));

    assertThatThrownBy(() -> Recording.open(file)).hasMessageContainingAll(format, tool);
    assertThatThrownBy(() -> Recording.open(folder)).hasMessageContainingAll(format, tool);
  }

  @Test
  void findsTheEndsOfARangeThatEndsInAGap() {
    Bags.write(folder, 0, 2 * SECOND, 3 * SECOND, 900 * SECOND);

    assertThat(Extent.of(find("@1:800").get(0))).isEqualTo(new Extent(2 * SECOND, 3 * SECOND));
  }

  @Test
  void opensAFileWithARangeInItsName() {
    Bags.write(folder.resolve("run@1:2"), 0, 3 * SECOND);

    assertThat(Bags.times(find("/run@1:2").get(0))).hasSize(2);
    assertThat(Bags.times(find("/run@1:2@1:").get(0))).hasSize(1);
  }

  @Test
  void listsAFoldersRecordingsByNameAndSkipsTheRest() throws IOException {
    Bags.write(folder.resolve("b"), 1);
    part("c.mcap", 1);
    Files.writeString(folder.resolve("a.CSV"), "time,x\n0,1\n");
    Files.writeString(folder.resolve("._a.csv"), "?");
    Files.writeString(folder.resolve("README.md"), "?");
    Files.createDirectory(folder.resolve("plots"));

    assertThat(find(""))
        .extracting(r -> r.path().getFileName().toString(), Recording::isTable)
        .containsExactly(tuple("a.CSV", true), tuple("b", false), tuple("c.mcap", false));
    assertThatThrownBy(() -> find("/plots")).hasMessageContaining("holds no recordings");
  }

  @Test
  void namesTheFoldersWhoseRecordingsItLeavesOut() throws IOException {
    Path monday = Files.createDirectory(folder.resolve("monday"));
    Files.writeString(monday.resolve("a.csv"), "time,x\n0,1\n");
    assertThatThrownBy(() -> find("")).hasMessageEndingWith("such as " + monday);

    Bags.write(folder.resolve("b"), 1);
    assertThat(Warnings.during(() -> assertThat(find("")).hasSize(1)))
        .singleElement()
        .asString()
        .contains("Leaving out the recordings in " + monday);
  }

  @Test
  void joinsASplitBagThatLostItsMetadata() throws IOException {
    for (int i = 0; i < 11; i++) {
      part("run_" + i + ".mcap", 10 * i, 10 * i + 15);
    }

    assertThat(Bags.times(folder)).hasSize(22).isSorted();
  }

  @Test
  void keepsNumberedRunsApartWhenOneDoesNotFollowTheOther() throws IOException {
    part("run_0.mcap", 0, SECOND);
    part("run_1.mcap", 60 * SECOND);

    assertThat(find("")).hasSize(2);
  }

  @Test
  void readsTheFilesThatTheMetadataListsAndWarnsOfMissingOnes() throws IOException {
    part("a.mcap", 1);
    part("stray.mcap", 2);
    Files.writeString(
        folder.resolve("metadata.yaml"),
        "rosbag2_bagfile_information: {relative_file_paths: [old/a.mcap, b.mcap]}");

    assertThat(Warnings.during(() -> assertThat(Bags.times(folder)).containsExactly(1L)))
        .singleElement()
        .asString()
        .contains("1 of the 2 files");
  }

  @ParameterizedTest
  @CsvSource({
    "a.bag, #ROSBAG V1.2 and so on, older than version 2.0",
    "a.mcap, text, is not a bag",
    "a.db3, '', is empty"
  })
  void saysWhatIsWrongWithAFileItCannotRead(String name, String content, String reason)
      throws IOException {
    Path file = Files.writeString(folder.resolve(name), content);

    assertThatThrownBy(() -> Recording.open(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(name, reason);
  }

  @Test
  @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void refusesAPipeAndDoesNotWaitForItsWriter() throws Exception {
    Path pipe = folder.resolve("log.csv");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();

    assertThatThrownBy(() -> Recording.open(pipe)).hasMessageContaining("not a regular file");
  }

  @Test
  void hashesItsDataAsSha256sumDoes() throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), "time,x\n0,1\n");

    assertThat(Recording.open(file).sha256())
        .isEqualTo("875b94213c181dda35106a0fccf37ee86fed7352087adef69680595715eccf77");
  }

  @Test
  void summarisesRatesAndGaps() {
    Bags.write(folder, 0, SECOND / 4, SECOND / 2, 2 * SECOND);
    RecordingSummary summary = RecordingSummary.of(Recording.open(folder));

    assertThat(summary.durationSeconds()).isEqualTo(2);
    assertThat(summary.topics())
        .containsExactly(
            new RecordingSummary.TopicSummary("/a", "std_msgs/msg/Int32", 4, 1.5, 1.5));
  }
}
