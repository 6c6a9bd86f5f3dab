package io.diflo.node.live;

import static io.diflo.node.live.LatchTest.calm;
import static io.diflo.node.live.LatchTest.lost;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.Topic;
import io.diflo.node.TrainedRover;
import io.diflo.node.monitor.Reason;
import io.diflo.node.replay.Outcome;
import io.diflo.node.replay.Replay;
import io.diflo.sim.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditTrailTest {
  @TempDir Path state;

  private static JsonNode first(Rig rig, String kind) throws IOException {
    return rig.events().stream()
        .filter(e -> e.get("event").asText().equals(kind))
        .findFirst()
        .orElseThrow();
  }

  private static Outcome replay(JsonNode stop) {
    Recording bag = Recording.open(Path.of(stop.get("bag").asText()));
    return Replay.run(TrainedRover.MODEL, TrainedRover.FIELD, bag, tick -> {});
  }

  @Test
  void aSlowFaultLeavesABagThatReplaysToTheSameStopThoughATopicWasRemapped() throws IOException {
    try (Rig rig = new Rig(state, "-r", "/odom:=/base/odom")) {
      rig.link =
          d -> List.of(d.topic().equals("/odom") ? Delivery.of("/base/odom", 0, d.message()) : d);
      rig.rover.inject(new Fault(Fault.Kind.SENSOR_DRIFT, 36, 1, Optional.empty()));
      rig.warmedUp().driveUntil(rig::isStopped, 60);
      rig.drive(5.5);
      rig.endNode();

      JsonNode stop = first(rig, "stop");
      assertThat(stop.get("model_id").asText()).isEqualTo(TrainedRover.MODEL.id());
      assertThat(stop.get("detail").asText()).contains("expected");
      assertThat(stop.get("risk").asDouble()).isGreaterThan(1);
      assertThat(rig.summary().text("last_bag")).isEqualTo(stop.get("bag").asText());
      assertThat(first(rig, "bag").get("seconds_before").asDouble()).isCloseTo(30, within(0.05));
      Outcome replayed = replay(stop);
      Outcome.Event again = replayed.stops().get(0);
      assertThat(again.stop().reason()).isEqualTo(Reason.EXTRAPOLATION);
      assertThat(again.stop().blame().get(0)).isEqualTo(stop.at("/blame/0").asText());
      assertThat(again.seconds()).isCloseTo(30, within(0.1));
      assertThat(replayed.endSeconds()).isCloseTo(35, within(0.1));
      assertThat(Recording.open(Path.of(stop.get("bag").asText())).topics())
          .extracting(Topic::name)
          .containsExactlyInAnyOrder("/odom", "/imu", "/joint_states", "/diflo/status");
    }
  }

  @Test
  void logsStartsStopsAndEveryAnswerInOrderAndAppendsAfterARestart() throws IOException {
    try (Rig rig = lost(new Rig(state, "-p", "override_seconds:=1").warmedUp())) {
      rig.request("reset");
      rig.drive(0.1);
      rig.request("override");
      rig.drive(1.2);
      calm(rig);
      rig.drive(2);
      rig.request("reset");
      rig.drive(0.1);
      rig.request("override");
      rig.drive(0.1);
      rig.link = Links.without("/imu");
      rig.drive(0.4);
      rig.link = List::of;
      lost(rig.warmedUp());
    }
    try (Rig rig = new Rig(state)) {
      rig.drive(0.5);
      rig.endNode();

      assertThat(rig.story())
          .containsExactly(
              "start",
              "clear",
              "stop extrapolation",
              "reset false",
              "override true",
              "override_end",
              "reset true",
              "clear",
              "override false",
              "stop stale_input",
              "clear",
              "stop extrapolation",
              "stop shutdown",
              "start",
              "stop shutdown");
      assertThat(first(rig, "reset").get("refusal").asText()).startsWith("extrapolation");
      assertThat(rig.events())
          .anyMatch(event -> event.path("latch").asText().contains("before this start"));
    }
  }

  @Test
  void aResetPublisherLeftRunningDoesNotFloodTheLog() throws IOException {
    try (Rig rig = new Rig(state).warmedUp()) {
      for (int i = 0; i < 100; i++) {
        rig.request("reset");
        rig.drive(0.01);
      }
      lost(rig).endNode();

      assertThat(rig.story())
          .hasSizeLessThan(30)
          .endsWith("skipped", "stop extrapolation", "stop shutdown");
      assertThat(first(rig, "skipped").get("count").asInt()).isEqualTo(80);
    }
  }

  @Test
  void aFolderThatCannotBeWrittenNeitherDelaysNorChangesTheStop() throws IOException {
    Files.createFile(Rig.settings(state).recordsFolder());
    try (Rig rig = lost(new Rig(state).warmedUp())) {
      rig.drive(5.2);
      assertThat(rig.heard("status"))
          .allMatch(status -> status.text("reason").equals("extrapolation"));
    }
  }

  @Test
  void theBlackBoxCanBeTurnedOff() throws IOException {
    try (Rig rig = lost(new Rig(state, "-p", "black_box_megabytes:=0").warmedUp())) {
      rig.endNode();
      assertThat(first(rig, "stop").get("bag").isNull()).isTrue();
      assertThat(Rig.settings(state).recordsFolder().resolve("stops")).doesNotExist();
    }
  }

  @Test
  void aLatchedSilenceReplaysAsSilence() throws IOException {
    try (Rig rig = new Rig(state, "-p", "latch_input_faults:=true").warmedUp()) {
      rig.link = d -> List.of();
      rig.drive(3);
      rig.endNode();

      assertThat(replay(first(rig, "stop")).stops())
          .extracting(event -> event.stop().reason())
          .containsExactly(Reason.STALE_INPUT);
    }
  }
}
