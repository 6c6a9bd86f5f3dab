package io.diflo.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.diflo.model.signal.Channel;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.Message;
import io.diflo.node.dds.CycloneTransport;
import io.diflo.node.dds.Domain;
import io.diflo.node.ros.Transport;
import io.diflo.sim.Robot;
import io.diflo.sim.Simulation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every byte into and out of a node's process is encoded, or decoded, by Fast DDS. */
class FastDdsTest {
  private static final int DOMAIN = 62;
  private static final String STATUS = "rt/diflo/status";

  @TempDir Path folder;

  private final Simulation rover = Robot.ROVER.start(1, 0);
  private final Map<Long, Message> odometryByStamp = new HashMap<>();
  private FastDdsPeer peer;
  private LoopbackProcess node;

  @BeforeAll
  static void buildThePeer() throws IOException, InterruptedException {
    FastDdsPeer.build();
  }

  @ParameterizedTest
  @CsvSource({
    "humble, 24, twist, Twist, '', ''",
    "kilted, 16, twist_stamped, TwistStamped, 1 2 base, /twist"
  })
  void aFastDdsPeerFeedsTheNodeAndDecodesAllThatItPublishes(
      String distro, int gidBytes, String gate, String commandType, String header, String twist)
      throws Exception {
    String command = header + " 0.25 0 0 0 0 -0.5";
    // The peer sends at whatever pace the test gets to.
    Object[] run = {
      "run",
      TrustingRover.FOLDER,
      "--ros-args",
      "-p",
      "max_input_delay:=0",
      "-p",
      "cmd_vel_gate:=" + gate
    };
    try (var started = new LoopbackProcess(folder, DOMAIN, Map.of("ROS_DISTRO", distro), run);
        var joined = new FastDdsPeer(DOMAIN, gidBytes, commandType);
        Transport observer = CycloneTransport.open(Domain.loopback(DOMAIN))) {
      node = started;
      peer = joined;
      repeatUntil(
          () -> peer.publish("/diflo/reset", ""),
          () -> peer.last(STATUS).path("refused_reset").asText().startsWith("warming_up"));
      repeatUntil(
          () -> drive(command),
          () ->
              odometryByStamp.size() > 100
                  && peer.topics().size() == 15
                  && peer.last("rt/diagnostics").at("/status/0/message").asText().startsWith("All")
                  && peer.last("rt/cmd_vel").at(twist + "/angular/z").asDouble() == -0.5);
      peer.truncate("/odom");
      repeatUntil(
          () -> drive(command),
          () -> peer.last(STATUS).get("detail").asText().startsWith("no value of /odom"));
      assertThat(observer.advertisements())
          .extracting(advertised -> "rt" + advertised.topic())
          .contains(STATUS)
          .filteredOn(topic -> !topic.matches("rt/(imu|odom|joint_states|cmd_vel_in|diflo/reset)"))
          .isSubsetOf(peer.topics());
      repeatUntil(() -> {}, () -> peer.last("rt/cmd_vel").at(twist + "/linear/x").asDouble(1) == 0);
      assertVerdicts();
      assertPredictions();
      assertListing();
    }
  }

  private void drive(String command) {
    for (Delivery state : rover.step()) {
      peer.publish(state.topic(), state.message());
      if (state.topic().equals("/odom")) {
        odometryByStamp.put(rover.nowNanos(), state.message());
      }
    }
    peer.publish("/cmd_vel_in", command);
  }

  private void repeatUntil(Runnable action, BooleanSupplier goal) throws Exception {
    try {
      Programs.await(
          "the peer to hear it",
          () -> {
            action.run();
            peer.collect();
            return goal.getAsBoolean();
          });
    } catch (AssertionError e) {
      throw new AssertionError(
          "%s%n%s%n%s".formatted(peer.topics(), peer.last(STATUS), node.err()), e);
    }
  }

  private void assertVerdicts() {
    assertThat(peer.messages("rt/diflo/safety_stop"))
        .extracting(stop -> stop.get("data").asInt())
        .containsSubsequence(1, 0, 1);
    assertThat(peer.last("rt/diflo/summary").get("resets").asInt()).isPositive();
    JsonNode clear =
        peer.messages(STATUS).stream()
            .filter(s -> s.get("stop").asInt() == 0)
            .reduce((earlier, later) -> later)
            .orElseThrow();
    assertThat(clear.get("model_id").asText()).isEqualTo(TrustingRover.MODEL.id());
    assertThat(clear.get("risk").asDouble()).isStrictlyBetween(0.0, 1.0);
    assertThat(peer.messages("rt/diflo/risk"))
        .anyMatch(r -> r.get("data").equals(clear.get("risk")));
    assertThat(peer.messages("rt/diflo/s_dot"))
        .anyMatch(s -> s.get("data").equals(clear.get("s_dot")));
    assertThat(peer.last("rt/diagnostics").at("/status/0/hardware_id"))
        .isEqualTo(clear.get("model_id"));
  }

  private void assertPredictions() {
    var layout = TrustingRover.MODEL.layout();
    JsonNode prediction = peer.last("rt/diflo/prediction");
    assertThat(prediction.get("values")).hasSize(layout.targets());
    assertThat(prediction.get("channels"))
        .extracting(JsonNode::asText)
        .isEqualTo(layout.predictedChannels().stream().map(Channel::name).toList());
    assertThat(peer.last("rt/diflo/bands").get("high")).hasSize(layout.targets());
    assertThat(peer.last("rt/diflo/samples").get("values")).hasSize(16 * layout.targets());
    assertThat(peer.last("rt/diflo/sampled_paths").at("/markers/0/points")).hasSize(16 * 20);
    JsonNode trajectory = peer.last("rt/diflo/joint_trajectory");
    assertThat(trajectory.get("joint_names"))
        .extracting(JsonNode::asText)
        .containsExactly("left_wheel", "right_wheel");
    assertThat(trajectory.at("/points/9/time_from_start/sec").asInt()).isEqualTo(1);
    // A path begins at the pose that the peer sent, so this number has made the round trip.
    JsonNode start = peer.last("rt/diflo/path").at("/poses/0");
    long stampNanos =
        start.at("/header/stamp/sec").asLong() * 1_000_000_000
            + start.at("/header/stamp/nanosec").asLong();
    assertThat(start.at("/header/frame_id").asText()).isEqualTo("peer_frame");
    assertThat(start.at("/pose/position/x").asDouble())
        .isNotZero()
        .isCloseTo(odometryByStamp.get(stampNanos).number("pose.pose.position.x"), within(1e-3));
  }

  private void assertListing() {
    JsonNode listed = peer.last("ros_discovery_info").at("/node_entities_info_seq/0");
    assertThat(listed.get("node_namespace").asText()).isEqualTo("/");
    assertThat(listed.get("node_name").asText()).isEqualTo("diflo");
    assertThat(listed.get("writer_gid_seq"))
        .extracting(gid -> guid(gid.get("data")))
        .contains(guid(peer.writer(STATUS)));
  }

  private static List<Integer> guid(JsonNode octets) {
    return octets.valueStream().limit(16).map(JsonNode::asInt).toList();
  }
}
