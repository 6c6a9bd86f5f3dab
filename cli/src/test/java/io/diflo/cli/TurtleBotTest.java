package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.Message;
import io.diflo.node.dds.CycloneTransport;
import io.diflo.node.dds.Domain;
import io.diflo.node.output.Output;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/**
 * A bag that ROS 2 recorded in Gazebo. It is not part of this project; DIFLO_DATA names its folder.
 */
@EnabledIfEnvironmentVariable(named = "DIFLO_DATA", matches = ".+")
class TurtleBotTest {
  private static final int DOMAIN = 63;

  @TempDir Path folder;

  private final List<Delivery> heard = new ArrayList<>();

  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void trainsOnARealBagAndRunsOnItsSimulatedTime() throws Exception {
    Path bag = Path.of(System.getenv("DIFLO_DATA"), "bags", "turtlebot3_walk");
    Path model = folder.resolve("model");
    diflo("train", "--steps", 50, "--out", model, bag).succeeded();
    TrustingRover.withHugeMargin(model);
    Object[] run = {"run", model, "--ros-args", "-p", "use_sim_time:=true"};
    try (Transport listener = CycloneTransport.open(Domain.loopback(DOMAIN));
        var node = new LoopbackProcess(folder, DOMAIN, Map.of(), run)) {
      for (Output output : List.of(Output.STATUS, Output.PATH)) {
        listener.subscribe(output.topicOf("/diflo"), output.type(), Qos.RELIABLE);
      }
      while (!lastDetail().contains("no time has arrived on /clock")) {
        heard.addAll(listener.receive(Duration.ofMillis(100)));
      }
      try (var player = new LoopbackProcess(folder, DOMAIN, Map.of(), "play", bag + "@0:6")) {
        while (player.isAlive() || !lastDetail().contains("/clock stands still")) {
          heard.addAll(listener.receive(Duration.ofMillis(100)));
        }
        assertThat(player.exitStatus()).as(player.err()).isZero();
      }
      assertThat(on(Output.STATUS))
          .as(node.err())
          .filteredOn(s -> !s.bool("stop"))
          .hasSizeGreaterThan(50);
      assertThat(on(Output.PATH))
          .isNotEmpty()
          .allMatch(p -> p.text("header.frame_id").equals("odom"));
    }
  }

  private String lastDetail() {
    return on(Output.STATUS).stream().map(s -> s.text("detail")).reduce("", (a, b) -> b);
  }

  private List<Message> on(Output output) {
    return heard.stream()
        .filter(delivery -> delivery.topic().equals(output.topicOf("/diflo")))
        .map(Delivery::message)
        .toList();
  }
}
