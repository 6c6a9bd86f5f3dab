package io.diflo.msgs.recording;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.msgs.cdr.Cdr;
import io.diflo.msgs.schema.InstalledTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

/** Other people's recordings, which are not part of this project. DIFLO_DATA names their folder. */
@EnabledIfEnvironmentVariable(named = "DIFLO_DATA", matches = ".+")
class RealRecordingsTest {
  private static Path data(String relative) {
    return Path.of(System.getenv("DIFLO_DATA"), relative);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cdr_test_mcap",
        "empty",
        "outdoor_rover.bag",
        "ros1_sample.bag",
        "split_mcap",
        "split_sqlite3",
        "talker_mcap",
        "turtlebot3_walk",
        "zstd_sqlite3"
      })
  void countsWhatAnIndependentReaderCounts(String bag) throws IOException {
    Map<String, Map<String, Integer>> expected =
        new Yaml().load(Files.readString(data("bags/counts.json")));
    Map<String, Integer> counts = new HashMap<>();
    RecordingSummary.of(Recording.open(data("bags/" + bag)))
        .topics()
        .forEach(topic -> counts.put(topic.name(), (int) topic.count()));

    assertThat(counts).isEqualTo(expected.get(bag));
  }

  @ParameterizedTest
  @CsvSource({
    "cdr_test_mcap, 7",
    "cdr_test_sqlite3, 7",
    "split_mcap, 6074",
    "talker_sqlite3, 20",
    "outdoor_rover.bag, 16806",
    "turtlebot3_walk, 6578"
  })
  void decodesEveryKnownTypeInTimeOrder(String bag, int count) {
    Recording recording = Recording.open(data("bags/" + bag));
    List<Long> times = new ArrayList<>();
    recording.read(
        recording.topics().stream()
            .filter(t -> t.type().isPresent())
            .map(Topic::name)
            .collect(Collectors.toSet()),
        delivery -> {
          // Padding bytes are arbitrary, so only the lengths can be compared.
          assertThat(delivery.cdr().length - Cdr.encode(delivery.message()).length).isBetween(0, 3);
          times.add(delivery.receivedNanos());
        });

    assertThat(times).hasSize(count).isSorted();
  }

  @ParameterizedTest
  @CsvSource({"crazypad, 10, 20, 100", "alfa, 15, 25, 20", "franka, 8, 21, 200"})
  void readsRobotLogsAtTheirRate(String robot, int runs, int columns, double rateHz) {
    List<Recording> recordings =
        Recording.find(data(robot + "/normal").toString(), InstalledTypes.NONE);
    RecordingSummary first = RecordingSummary.of(recordings.get(0));

    assertThat(recordings).hasSize(runs);
    assertThat(first.columns()).hasSize(columns);
    assertThat(first.topics().get(0).rateHz()).isBetween(0.95 * rateHz, 1.05 * rateHz);
  }
}
