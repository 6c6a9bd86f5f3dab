package io.diflo.node.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.schema.Message;
import io.diflo.node.TrainedRover;
import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.ScoredWindow;
import io.diflo.node.output.Output;
import io.diflo.node.replay.Replay;
import io.diflo.node.ros.Player;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import io.diflo.sim.Fault;
import io.diflo.sim.Recorder;
import io.diflo.sim.Robot;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeTest {
  @TempDir Path folder;

  @Test
  void givesTheScoresRisksAndVerdictsOfAReplayOfTheSameMessages() throws InterruptedException {
    Fault fault = new Fault(Fault.Kind.SENSOR_BIAS, 3, 10, Optional.empty());
    Recording bag =
        Recorder.record(
            Robot.ROVER.start(1, TrainedRover.START_NANOS, fault), 8, folder.resolve("bag"));
    List<Assessment> replayed = new ArrayList<>();
    Replay.run(TrainedRover.MODEL, TrainedRover.FIELD, bag, replayed::add);
    replayed.removeIf(assessment -> assessment.reading().isEmpty());
    assertThat(replayed).anyMatch(a -> a.stop().isEmpty());
    assertThat(replayed.get(replayed.size() - 1).stop()).isPresent();

    List<Delivery> live = playToANode(bag, replayed.size());

    List<Message> predictions = on(live, Output.PREDICTION);
    var risks = on(live, Output.RISK).iterator();
    assertThat(predictions).hasSameSizeAs(replayed);
    for (int i = 0; i < replayed.size(); i++) {
      Assessment expected = replayed.get(i);
      ScoredWindow reading = expected.reading().orElseThrow();
      Message prediction = predictions.get(i);
      assertThat(prediction.stampNanos()).hasValue(expected.at().stampNanos());
      assertThat(prediction.bool("trusted")).isEqualTo(expected.stop().isEmpty());
      assertAlike(prediction.number("s_dot"), reading.score());
      reading.risk().ifPresent(risk -> assertAlike(risks.next().number("data"), risk));
    }
    assertThat(risks).isExhausted();
    Message bands = Rig.last(on(live, Output.BANDS));
    Assessment same =
        replayed.stream()
            .filter(a -> bands.stampNanos().orElseThrow() == a.at().stampNanos())
            .findAny()
            .orElseThrow();
    assertThat(bands.number("high[0]"))
        .isCloseTo(
            same.reading().orElseThrow().distribution().get().orElseThrow().high()[0],
            within(1e-3));
    assertThat(on(live, Output.STATUS).stream().map(status -> status.text("reason")).distinct())
        .containsExactly("warming_up", "", "extrapolation", "shutdown");
  }

  /** A batch and a single window round differently. */
  private static void assertAlike(double live, double replayed) {
    assertThat(live).isCloseTo(replayed, within(1e-6 + 0.01 * replayed));
  }

  /** The node's clocks stand still, so that a busy machine adds no stop of its own. */
  private List<Delivery> playToANode(Recording bag, int windows) throws InterruptedException {
    List<Delivery> heard = new ArrayList<>();
    try (Transport nodeSide = Rig.join("/node");
        Transport robotSide = Rig.join("/robot")) {
      for (Output output : List.of(Output.PREDICTION, Output.BANDS, Output.RISK, Output.STATUS)) {
        robotSide.subscribe(output.topicOf("/diflo"), output.type(), Qos.RELIABLE);
      }
      var clocks = new Clocks(() -> 0, () -> TrainedRover.START_NANOS);
      Node.Settings settings = Rig.settings(folder, "-p", "max_input_delay:=0");
      try (StartupStop hold = new StartupStop(nodeSide, settings);
          Node node = new Node(TrainedRover.MODEL, hold, verdict -> {}, clocks)) {
        Thread monitor = new Thread(() -> node.run(TrainedRover.FIELD));
        monitor.start();
        Player.play(bag, robotSide, new Player.Options(4, Duration.ofSeconds(30)));
        for (int tries = 0; tries < 300 && on(heard, Output.PREDICTION).size() < windows; ) {
          tries += heard.addAll(robotSide.receive(Duration.ofMillis(100))) ? 0 : 1;
        }
        monitor.interrupt();
        monitor.join();
      }
      heard.addAll(robotSide.receive(Duration.ZERO));
    }
    return heard;
  }

  private static List<Message> on(List<Delivery> heard, Output output) {
    return heard.stream()
        .filter(d -> d.topic().equals(output.topicOf("/diflo")))
        .map(Delivery::message)
        .toList();
  }

  @Test
  void aSubscriberThatJoinsLaterGetsPredictionsFromTheNextTick() {
    try (Rig rig = new Rig(folder).warmedUp()) {
      rig.listen(Output.PREDICTION);
      rig.drive(0.1);
      assertThat(rig.heard("prediction")).hasSize(5);
    }
  }

  @Test
  void followsItsNameNamespaceAndRemappings() {
    try (Rig rig =
        new Rig(
            folder,
            "-r",
            "__node:=guard",
            "-r",
            "__ns:=/r1",
            "-r",
            "/odom:=base/odom",
            "-r",
            "~/risk:=/fleet/risk")) {
      rig.listen("/fleet/risk", "std_msgs/Float64", Qos.RELIABLE);
      rig.link =
          d ->
              List.of(d.topic().equals("/odom") ? Delivery.of("/r1/base/odom", 0, d.message()) : d);
      rig.warmedUp();
      assertThat(rig.heard("/r1/guard/safety_stop")).isNotEmpty();
      assertThat(rig.heard("/fleet/risk")).isNotEmpty();
    }
  }

  @Test
  void diagnosesOnceASecondAndAtOnceOnAStop() {
    try (Rig rig = new Rig(folder).warmedUp()) {
      rig.listen("/diagnostics", "diagnostic_msgs/DiagnosticArray", Qos.RELIABLE);
      rig.field = Fields.AT_HOME;
      rig.drive(3);
      assertThat(rig.heard("/diagnostics"))
          .hasSizeBetween(2, 4)
          .allMatch(d -> d.integer("status[0].level") == 0);
      rig.driveUnwatched(0.1);
      rig.await(
          "an error", () -> Rig.last(rig.heard("/diagnostics")).integer("status[0].level") == 2);
      Message array = Rig.last(rig.heard("/diagnostics"));
      assertThat(array.stampNanos()).hasValue(rig.rover.nowNanos());
      assertThat(array.text("status[0].name")).isEqualTo("diflo: safety stop");
      assertThat(array.text("status[0].message")).startsWith("Stop, overrun");
    }
  }

  @Test
  void publishesAPathAndATrajectoryOnlyWhileAllIsClear() {
    try (Rig rig = new Rig(folder)) {
      rig.listen(Output.PATH);
      rig.listen(Output.JOINT_TRAJECTORY);
      rig.warmedUp();
      assertThat(Rig.last(rig.heard("path")).stampNanos()).hasValue(rig.rover.nowNanos());
      assertThat(Rig.last(rig.heard("path")).text("header.frame_id")).isEqualTo("odom");
      assertThat(Rig.last(rig.heard("joint_trajectory")).texts("joint_names"))
          .containsExactly("left_wheel", "right_wheel");
      LatchTest.lost(rig).drive(0.5);
      assertThat(rig.heard("path")).hasSize(1);
      assertThat(rig.heard("joint_trajectory")).hasSize(1);
    }
  }
}
