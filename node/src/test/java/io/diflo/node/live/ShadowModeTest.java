package io.diflo.node.live;

import static io.diflo.node.live.LatchTest.lost;
import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.node.TrainedRover;
import io.diflo.node.ros.Advertisement;
import io.diflo.node.ros.Qos;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShadowModeTest {
  private static final String[] SHADOW = {"-p", "shadow:=true"};

  @TempDir Path state;

  /** One would-be stop, after which the node has re-armed itself. */
  private static void stumble(Rig rig) {
    rig.field = Fields.AT_HOME;
    rig.drive(1);
    rig.field = Fields.LOST;
    rig.drive(0.4);
    rig.awaitStatus(status -> status.text("reason").equals("extrapolation"));
    rig.field = Fields.AT_HOME;
    rig.driveUntil(() -> !rig.status().bool("stop"), 2);
  }

  @Test
  void logsAndRecordsEachWouldBeStopAndPublishesNothingThatARobotObeys() throws IOException {
    try (Rig rig = new Rig(state, SHADOW)) {
      rig.listen("/diagnostics", "diagnostic_msgs/DiagnosticArray", Qos.RELIABLE);
      stumble(rig);
      stumble(rig);
      assertThat(rig.robotSide.advertisements())
          .extracting(Advertisement::topic)
          .contains("/diflo/summary", "/diflo/risk")
          .doesNotContain("/diflo/safety_stop", "/diflo/status", "/diflo/caution", "/cmd_vel");
      assertThat(rig.heard("/diagnostics"))
          .isNotEmpty()
          .allMatch(d -> d.integer("status[0].level") == 1)
          .allMatch(d -> d.text("status[0].message").startsWith("Shadow mode"));
      assertThat(rig.summary().integer("latched_stops")).isEqualTo(2);
      rig.endNode();

      assertThat(rig.events())
          .allMatch(event -> event.get("shadow").asBoolean())
          .filteredOn(event -> event.path("latched").asBoolean())
          .hasSize(2)
          .allMatch(stop -> Files.exists(Path.of(stop.get("bag").asText())));
    }
  }

  @Test
  void neitherReleasesARealLatchNorLeavesOne() {
    try (Rig rig = new Rig(state, SHADOW)) {
      rig.field = Fields.LOST;
      rig.drive(1);
    }
    lost(new Rig(state).warmedUp()).close();
    try (Rig rig = new Rig(state, SHADOW)) {
      stumble(rig);
    }
    try (Rig rig = new Rig(state)) {
      assertThat(rig.awaitStop("extrapolation").text("detail")).contains("before this start");
    }
  }

  @Test
  void itsCountsOutliveARestartButNotAnotherCalibration() {
    try (Rig rig = new Rig(state, SHADOW)) {
      stumble(rig);
    }
    try (Rig rig = new Rig(state, SHADOW)) {
      assertThat(rig.summary().integer("latched_stops")).isEqualTo(1);
      assertThat(rig.summary().number("clear_seconds")).isBetween(0.8, 1.3);
    }
    try (Rig rig = new Rig(TrainedRover.withoutResiduals(), state, SHADOW)) {
      assertThat(rig.summary().integer("latched_stops")).isZero();
    }
  }
}
