package io.diflo.msgs.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.mcap.Bags;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;

class BagWriterTest {
  @TempDir Path folder;

  @Test
  void describesTheBagInItsMetadata() throws IOException {
    Bags.write(folder.resolve("it's"), 30, 10);
    Object metadata = new Yaml().load(Files.readString(folder.resolve("it's/metadata.yaml")));

    assertThat(metadata.toString())
        .contains(
            "duration={nanoseconds=20}, starting_time={nanoseconds_since_epoch=10}, message_count=2",
            "{name=/a, type=std_msgs/msg/Int32, serialization_format=cdr, offered_qos_profiles=}, message_count=2",
            "relative_file_paths=[it's_0.mcap]");
  }

  @Test
  void storesTheDefinitionOfATypeThatIsNotBuiltIn() {
    MessageType type = MessageType.parse("demo/Grip", "std_msgs/Header header\nfloat32 force");
    Message grip = Message.builder(type).stamp(5).set("force", 1.5).build();
    try (BagWriter bag = BagWriter.create(folder)) {
      bag.write(Delivery.of("/grip", 1, grip));
    }
    List<Message> read = new ArrayList<>();

    assertThat(
            Warnings.during(
                () -> Recording.open(folder).read(Set.of("/grip"), d -> read.add(d.message()))))
        .isEmpty();
    assertThat(read).containsExactly(grip);
  }

  @ParameterizedTest
  @CsvSource({"true, true, 1, 1", "false, false, 2, 2", "true, false, 1, 2"})
  void storesTheOfferedQosAsYamlInAString(
      boolean reliable, boolean transientLocal, int reliability, int durability)
      throws IOException {
    Message empty = Message.builder(BuiltInTypes.get("tf2_msgs/TFMessage")).build();
    var qos = new OfferedQos(reliable, transientLocal);
    try (BagWriter bag = BagWriter.create(folder)) {
      bag.write(Delivery.of("/tf_static", 1, empty), qos);
    }
    Object metadata = new Yaml().load(Files.readString(folder.resolve("metadata.yaml")));
    Object profiles = new Yaml().load(qos.profiles());

    assertThat(metadata.toString()).contains("offered_qos_profiles=" + qos.profiles());
    assertThat(profiles.toString())
        .startsWith(
            "[{history=3, depth=0, reliability=%s, durability=%s,"
                .formatted(reliability, durability));
  }

  @Test
  void writesAReadableBagOfNothing() {
    Bags.write(folder);

    assertThat(RecordingSummary.of(Recording.open(folder)))
        .isEqualTo(new RecordingSummary(0, List.of(), List.of()));
  }

  @Test
  void refusesToOverwrite() {
    Bags.write(folder, 1);

    assertThatThrownBy(() -> BagWriter.create(folder)).hasMessageContaining("already exists");
    assertThat(Bags.times(folder)).containsExactly(1L);
  }
}
