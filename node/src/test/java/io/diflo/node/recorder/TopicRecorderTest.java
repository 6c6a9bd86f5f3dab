package io.diflo.node.recorder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.InstalledTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.dds.CycloneTransport;
import io.diflo.node.dds.Domain;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class TopicRecorderTest {
  private static final Domain DOMAIN = Domain.loopback(50);
  private static final MessageType BOOL = BuiltInTypes.get("std_msgs/Bool");
  private static final InstalledTypes BUILT_IN = new InstalledTypes(List.of());
  private static final Duration BRIEFLY = Duration.ofMillis(200);

  @TempDir Path prefix;

  private final Transport robot = CycloneTransport.open(DOMAIN);
  private final Transport recorder = CycloneTransport.open(DOMAIN);
  private final List<Delivery> bag = new CopyOnWriteArrayList<>();

  @AfterEach
  void close() {
    robot.close();
    recorder.close();
  }

  @Test
  void recordsOnlyTheNamedTopicsAndCountsTheAbsentOnes() {
    latch("/wanted", BOOL);
    latch("/other", BOOL);

    var counts =
        new TopicRecorder(recorder, BUILT_IN, Set.of("/wanted", "/absent"))
            .record(BRIEFLY, bag::add);

    assertThat(counts).isEqualTo(Map.of("/wanted", 1L, "/absent", 0L));
    assertThat(bag).extracting(Delivery::topic).containsExactly("/wanted");
  }

  @Test
  void findsALateBestEffortPublisherAndKeepsItsLastMessageOnAnInterrupt() throws Exception {
    latch("/early", BOOL);
    var recording =
        new FutureTask<>(
            () ->
                new TopicRecorder(recorder, BUILT_IN, Set.of())
                    .record(Duration.ofDays(1), bag::add));
    Thread thread = new Thread(recording);
    thread.start();
    await().forever().until(() -> !bag.isEmpty());
    Publisher late = robot.publisher("/late", BOOL, Qos.SENSOR);
    await().forever().until(() -> late.subscribers() > 0);

    late.publish(Message.builder(BOOL).build());
    thread.interrupt();

    assertThat(recording.get()).isEqualTo(Map.of("/early", 1L, "/late", 1L));
  }

  @Test
  void skipsAnUnknownTypeAndRecordsTheRest() {
    latch("/custom", MessageType.parse("acme/Gauge", "float64 bar"));
    latch("/known", BOOL);

    assertThat(new TopicRecorder(recorder, BUILT_IN, Set.of()).record(BRIEFLY, bag::add))
        .isEqualTo(Map.of("/known", 1L));
  }

  @Test
  void takesACustomTypeAndThoseItNestsFromASourcedWorkspace() throws IOException {
    install("acme", "Pump", "# Pump\nstd_msgs/Header header\nGauge[] gauges\nGauge spare");
    install("acme", "Gauge", "units/Bar pressure");
    install("units", "Bar", "float64 value");
    var types = InstalledTypes.of(List.of(), Map.of("AMENT_PREFIX_PATH", "/nowhere::" + prefix));
    latch("/pump", types.get("acme/msg/Pump"));

    new TopicRecorder(recorder, types, Set.of()).record(BRIEFLY, bag::add);

    assertThat(bag.get(0).message().number("spare.pressure.value")).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void storesTheVersionOfRangeThatThePublisherAdvertises(int version) {
    MessageType range = BUILT_IN.versions("sensor_msgs/Range").get(version);
    latch("/sonar", range);

    new TopicRecorder(recorder, BUILT_IN, Set.of()).record(BRIEFLY, bag::add);

    assertThat(bag).extracting(Delivery::type).containsExactly(range);
  }

  @Test
  void namesATopicWhoseDefinitionIsNotThePublishers() {
    latch("/flag", MessageType.parse("std_msgs/Bool", "bool data\nbool more"));
    var log = new ByteArrayOutputStream();
    PrintStream original = System.err;
    System.setErr(new PrintStream(log, true, UTF_8));
    try {
      new TopicRecorder(recorder, BUILT_IN, Set.of()).record(BRIEFLY, bag::add);
    } finally {
      System.setErr(original);
    }

    assertThat(log.toString(UTF_8))
        .containsOnlyOnce("/flag is published with another definition of std_msgs/msg/Bool");
  }

  @Test
  void aTypeNameFromTheNetworkIsNeverAPath() throws IOException {
    install("acme", "Gauge", "float64 bar");
    var types = new InstalledTypes(List.of(prefix.resolve("share/acme")));

    assertThatThrownBy(() -> types.get("../acme/msg/Gauge")).isInstanceOf(BadInputException.class);
  }

  private void latch(String topic, MessageType type) {
    robot.publisher(topic, type, Qos.LATCHED).publish(Message.builder(type).build());
  }

  private void install(String pkg, String type, String text) throws IOException {
    Path folder = Files.createDirectories(prefix.resolve(Path.of("share", pkg, "msg")));
    Files.writeString(folder.resolve(type + ".msg"), text);
  }
}
