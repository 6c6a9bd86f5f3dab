package io.diflo.msgs.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.InstalledTypes;
import io.diflo.msgs.schema.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemappingTest {
  @TempDir Path folder;
  private Path bag;

  /** Each message holds the name that its topic was recorded under. */
  @BeforeEach
  void recordAFleet() {
    bag = folder.resolve("fleet");
    long nanos = 1_700_000_000_000_000_000L;
    try (BagWriter writer = BagWriter.create(bag)) {
      for (String topic : List.of("/odom", "/r1/odom", "/r10/odom", "/r1/arm/state")) {
        Message name =
            Message.builder(BuiltInTypes.get("std_msgs/String")).set("data", topic).build();
        writer.write(Delivery.of(topic, nanos, name));
        nanos += 1_000_000_000;
      }
    }
  }

  private static Recording find(String spec) {
    return Recording.only(spec, Recording.find(spec, InstalledTypes.NONE));
  }

  private static List<String> read(Recording recording, String topic) {
    List<String> heard = new ArrayList<>();
    recording.read(Set.of(topic), d -> heard.add(d.topic() + " was " + d.message().text("data")));
    return heard;
  }

  @Test
  void aStrippedTopicTakesThePlaceOfTheOneThatHadItsName() {
    Recording r1 = find(bag + ",/r1:=/");

    assertThat(RecordingSummary.of(r1).topics())
        .allMatch(topic -> topic.count() == 1)
        .extracting(RecordingSummary.TopicSummary::name)
        .containsExactly("/arm/state", "/odom", "/r10/odom");
    assertThat(read(r1, "/odom")).containsExactly("/odom was /r1/odom");
    assertThat(read(r1, "/r1/odom")).isEmpty();
  }

  @Test
  void itsNameOpensItAgainAndItsHashTellsTwoRobotsApart() {
    Remapping rules = Remapping.parse(List.of("/absent:=/x", "r1/arm/state:=/arm", "/r1/:=/"));
    Recording r1 = Recording.open(bag).remapped(rules);
    Recording late = r1.between(2, 9);

    assertThat(late.name()).isEqualTo(bag + ",/r1/arm/state:=/arm,/r1:=/@2.000:9.000");
    assertThat(read(find(late.name()), "/arm")).containsExactly("/arm was /r1/arm/state");
    assertThat(find(Path.of(r1.name()).toString()).sha256())
        .isEqualTo(late.sha256())
        .isNotEqualTo(find(bag + ",/r10:=/").sha256());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        ",/r2:=/          | no topic matches /r2:=/ (it has /odom,",
        ",/r1:=/,/r10:=/  | /r1/odom and /r10/odom would both be /odom",
        ",:=/r1           | is not a remapping",
      })
  void refusesRulesThatCannotBeMeant(String suffix, String reason) {
    assertThatThrownBy(() -> find(bag + suffix))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(reason);
  }
}
