package io.diflo.node.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.diflo.model.flow.Forecaster;
import io.diflo.model.signal.Channel;
import io.diflo.model.signal.InputTopic;
import io.diflo.model.signal.Inputs;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.node.TrainedRover;
import io.diflo.node.output.Output;
import io.diflo.node.ros.Qos;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CautionTest {
  private static final String[] SLOWING = {"-p", "cmd_vel_gate:=twist", "-p", "caution_speed:=0.5"};
  private static final Message COMMAND =
      Message.builder(BuiltInTypes.get("geometry_msgs/Twist"))
          .set("linear.x", 1.0)
          .set("angular.z", -2.0)
          .build();

  /** For a moment, this is a risk of 0.75. */
  private static final Forecaster UNEASY =
      Fields.scoring(0.75 * TrainedRover.MEDIANS.get(0).limits().get(0));

  @TempDir Path state;

  private final List<Double> shares = new ArrayList<>();

  private Rig rig(double cautionRisk) {
    Rig rig = new Rig(TrainedRover.withCautionAt(cautionRisk), state, SLOWING);
    rig.listen(Output.CAUTION);
    rig.listen("/cmd_vel", "geometry_msgs/Twist", Qos.RELIABLE);
    rig.listen("/diagnostics", "diagnostic_msgs/DiagnosticArray", Qos.RELIABLE);
    return rig;
  }

  /** Closes the loop: the rover's wheels get the share of its commands that the gate passes. */
  private void driveThroughTheGate(Rig rig, double seconds) {
    for (int step = 0; step < seconds * 100; step++) {
      rig.publish("/cmd_vel_in", COMMAND);
      rig.drive(0.01);
      Message passed = Rig.last(rig.heard("/cmd_vel"));
      assertThat(passed.number("angular.z")).isEqualTo(-2 * passed.number("linear.x"));
      shares.add(passed.number("linear.x"));
      rig.rover.setSpeedShare(passed.number("linear.x"));
    }
  }

  private static void awaitCaution(Rig rig, boolean on) {
    rig.await("caution " + on, () -> Rig.last(rig.heard("caution")).bool("data") == on);
  }

  @Test
  void comesOnBelowTheStopShowsInDiagnosticsAndSlowsTheCommandsSmoothly() {
    try (Rig rig = rig(0.5)) {
      rig.field = Fields.AT_HOME;
      driveThroughTheGate(rig.warmedUp(), 0.5);
      awaitCaution(rig, false);
      rig.field = UNEASY;
      driveThroughTheGate(rig, 0.1);
      awaitCaution(rig, true);
      rig.field = Fields.AT_HOME;
      driveThroughTheGate(rig, 1.5);
      assertThat(shares).contains(1.0).endsWith(0.5);
      Message diagnosis = Rig.last(rig.heard("/diagnostics")).messages("status").get(0);
      assertThat(diagnosis.integer("level")).isEqualTo(1);
      assertThat(diagnosis.text("message")).startsWith("All clear; caution");

      driveThroughTheGate(rig, 2);
      awaitCaution(rig, false);
      assertThat(shares).endsWith(1.0);
      for (int i = 1; i < shares.size(); i++) {
        assertThat(shares.get(i)).isCloseTo(shares.get(i - 1), within(0.06));
      }
      assertThat(rig.stops()).containsExactly(false);
      assertThat(rig.summary().integer("cautions")).isEqualTo(1);
    }
  }

  @Test
  void isOnDuringAnyStop() {
    try (Rig rig = rig(0.5)) {
      rig.field = Fields.AT_HOME;
      awaitCaution(rig.warmedUp(), false);
      rig.driveUnwatched(0.1);
      rig.awaitStop("overrun");
      awaitCaution(rig, true);
    }
  }

  @Test
  void slowingDoesNotStopARoverWhoseModelHasSeenItDriveSlowly() {
    try (Rig rig = rig(0.4).warmedUp()) {
      driveThroughTheGate(rig, 30);

      assertThat(shares).contains(0.5);
      assertThat(rig.stops()).containsExactly(false);
    }
  }

  @Test
  void refusesToSlowCommandsThatTheModelReads() {
    var twist = new Channel.Source("/cmd_vel_in", "linear.x", Optional.empty());
    var inputs =
        new Inputs(
            List.of(new Channel("speed", Optional.of(twist), Optional.empty(), true, 1)),
            List.of(InputTopic.of("/cmd_vel_in", COMMAND.type(), false)));
    Node.Settings settings = Rig.settings(state, SLOWING);

    assertThatThrownBy(() -> new Topics(settings.names(), inputs, settings.parameters()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("would take caution_speed for a fault");
  }
}
