package io.diflo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.fleet.Verdict;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.Rows;
import io.diflo.msgs.schema.Message;
import io.diflo.node.dds.CycloneTransport;
import io.diflo.node.dds.Domain;
import io.diflo.node.output.Output;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code diflo run --mqtt} in its own process, between a robot on DDS and a broker. */
class RunOnMqttTest {
  private static final int DOMAIN = 91;
  private static final long ROW_NANOS = 50_000_000;

  /** The link waits a second for a broker, so a watchdog that waited with it would exceed this. */
  private static final Duration LONGEST_SILENCE = Duration.ofMillis(900);

  @TempDir Path folder;
  private final Transport robot = CycloneTransport.open(Domain.loopback(DOMAIN));
  private final Publisher rows = robot.publisher(Rows.TOPIC, Rows.TYPE, Qos.RELIABLE);
  private final Deque<Message> unsent = new ArrayDeque<>();
  private final List<Delivery> statuses = new ArrayList<>();
  private long sentNanos = System.nanoTime();

  @AfterEach
  void leaveTheGraph() {
    robot.close();
  }

  @Test
  void noBrokerDelaysOrReleasesTheRosStopAndAKilledNodeLeavesItsWill() throws Exception {
    Path log = PendulumLogs.log(folder.resolve("live.csv"), 200, PendulumLogs.HEALTHY);
    Recording.open(log).read(Set.of(Rows.TOPIC), row -> unsent.add(row.message()));
    robot.subscribe("/diflo/status", Output.STATUS.type(), Qos.RELIABLE);
    try (Mosquitto broker = Mosquitto.open(folder);
        LoopbackProcess node = run(broker)) {
      driveUntil("an all-clear with no broker", () -> isTold(""));
      assertThat(node.err()).contains("No link to " + broker.url());

      try (MqttPeer peer = new MqttPeer(broker.start())) {
        driveUntil(
            "an all-clear on the late broker",
            () -> peer.verdicts().stream().anyMatch(MqttPeer::isClear));
        broker.freeze();
        statuses.clear();
        unsent.clear();
        driveUntil("the stop", () -> isTold("stale_input") && statuses.size() > 40);
        for (int i = 1; i < statuses.size(); i++) {
          long gapNanos = statuses.get(i).receivedNanos() - statuses.get(i - 1).receivedNanos();
          assertThat(Duration.ofNanos(gapNanos)).isLessThan(LONGEST_SILENCE);
        }
        broker.thaw();
        peer.awaitStop("stale_input");

        byte[] clear = Verdict.newBuilder().setState(Verdict.State.CLEAR).build().toByteArray();
        for (String level : List.of("verdict", "reset", "override")) {
          peer.publish("diflo/r/" + level, clear, true);
        }
        statuses.clear();
        driveUntil("heartbeats", () -> statuses.size() > 5);
        assertThat(statuses).allMatch(status -> status.message().bool("stop"));
        assertThat(broker.log())
            .contains("Received SUBSCRIBE from paho")
            .doesNotContain("Received SUBSCRIBE from diflo", "Sending PUBLISH to diflo");

        // The freeze may have cost the node its link, and only a node with a link leaves a will.
        peer.forget();
        peer.awaitStop("stale_input");
        peer.forget();
        node.close();
        assertThat(peer.awaitStop("offline").getState()).isEqualTo(Verdict.State.STOP);
        Programs.await("the will", () -> MqttPeer.retainedBy(broker).getReason().equals("offline"));
        assertThat(node.out() + node.err()).doesNotContain("hunter2");
      }
    }
  }

  @Test
  void aSignalLeavesAShutdownStopWithTheBroker() throws Exception {
    try (Mosquitto broker = Mosquitto.open(folder).start();
        MqttPeer peer = new MqttPeer(broker);
        LoopbackProcess node = run(broker)) {
      peer.await(verdict -> verdict.getDetail().contains("waiting"));
      node.terminate();
      peer.awaitStop("shutdown");
    }
  }

  private LoopbackProcess run(Mosquitto broker) throws Exception {
    return new LoopbackProcess(
        folder,
        DOMAIN,
        Map.of("DIFLO_MQTT_PASSWORD", "hunter2"),
        "run",
        PendulumLogs.MODEL,
        "--device=cpu",
        "--mqtt=" + broker.url(),
        "--mqtt-user=fleet",
        "--robot-id=r",
        "--ros-args",
        "-p",
        "max_input_delay:=0",
        "--log-level",
        "debug");
  }

  private void driveUntil(String what, Callable<Boolean> goal) throws Exception {
    Programs.await(
        what,
        () -> {
          if (System.nanoTime() - sentNanos >= ROW_NANOS && !unsent.isEmpty()) {
            rows.publish(unsent.removeFirst());
            sentNanos = System.nanoTime();
          }
          statuses.addAll(robot.receive(Duration.ZERO));
          return goal.call();
        });
  }

  private boolean isTold(String reason) {
    return !statuses.isEmpty()
        && statuses.get(statuses.size() - 1).message().text("reason").equals(reason);
  }
}
