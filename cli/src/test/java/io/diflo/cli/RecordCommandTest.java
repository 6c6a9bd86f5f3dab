package io.diflo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.dds.CycloneTransport;
import io.diflo.node.dds.Domain;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class RecordCommandTest {
  private static final int DOMAIN = 51;
  private static final MessageType INT32 = BuiltInTypes.get("std_msgs/Int32");

  @TempDir Path scratch;

  @Test
  void aSignalLeavesAWholeBagWithWallClockTimes() throws Exception {
    Path bag = scratch.resolve("bag");
    long startMillis = System.currentTimeMillis();
    try (Transport robot = CycloneTransport.open(Domain.loopback(DOMAIN));
        var record = new LoopbackProcess(scratch, DOMAIN, Map.of(), "record", "--out", bag)) {
      // Room for the later message too, which would else push out the first before it is sent.
      Publisher publisher = robot.publisher("/count", INT32, new Qos(true, true, 101));
      for (int i = 0; i < 100; i++) {
        publisher.publish(Message.builder(INT32).set("data", i).build());
      }
      Programs.await("the recorder", () -> publisher.subscribers() > 0 || !record.isAlive());
      publisher.flush(Duration.ofMinutes(1));
      // An acknowledgement comes just before a message is handed to the reader, so it takes one
      // for a later message to show that the first hundred have been.
      publisher.publish(Message.builder(INT32).set("data", 100).build());
      publisher.flush(Duration.ofMinutes(1));

      record.terminate();

      assertThat(record.exitStatus()).isZero();
      assertThat(record.out()).containsPattern("/count +10[01]");
    }
    List<Delivery> recorded = new ArrayList<>();
    Recording.open(bag).read(Set.of("/count"), recorded::add);
    assertThat(bag.resolve("metadata.yaml")).content().contains("reliability: 1", "durability: 1");
    assertThat(recorded)
        .extracting(delivery -> delivery.message().integer("data"))
        .startsWith(LongStream.range(0, 100).boxed().toArray(Long[]::new));
    assertThat(TimeUnit.NANOSECONDS.toMillis(recorded.get(0).receivedNanos()))
        .isBetween(startMillis, System.currentTimeMillis());
  }

  @Test
  void neverWritesOverWhatIsThere() throws Exception {
    Path bag = Files.createDirectory(scratch.resolve("bag"));
    Path precious = Files.writeString(bag.resolve("bag_0.mcap"), "precious");

    try (var record = new LoopbackProcess(scratch, DOMAIN, Map.of(), "record", "--out", bag)) {
      assertThat(record.exitStatus()).isEqualTo(Diflo.BAD_INPUT);
      assertThat(record.err()).hasLineCount(1).contains("already exists");
    }
    assertThat(precious).hasContent("precious");
  }

  @Test
  void failsWhenANamedTopicNeverCame() throws Exception {
    Object[] arguments = {"record", "--out", scratch.resolve("bag"), "odom", "--seconds", 0.2};
    try (var record = new LoopbackProcess(scratch, DOMAIN, Map.of(), arguments)) {
      assertThat(record.exitStatus()).isOne();
      assertThat(record.err()).contains("/odom has no publisher");
    }
  }
}
