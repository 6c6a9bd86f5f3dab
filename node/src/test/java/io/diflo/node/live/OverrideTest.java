package io.diflo.node.live;

import static io.diflo.node.live.LatchTest.calm;
import static io.diflo.node.live.LatchTest.lost;
import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.node.output.Output;
import io.diflo.node.ros.Qos;
import io.diflo.sim.Fault;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OverrideTest {
  @TempDir Path state;

  private Rig rig(int seconds) {
    return new Rig(state, "-p", "override_seconds:=" + seconds);
  }

  private static Rig overridden(Rig rig) {
    rig.request("override");
    rig.drive(0.01);
    rig.awaitClear();
    rig.forget();
    return rig;
  }

  private static void assertRefused(Rig rig, String why) {
    rig.forget();
    rig.request("override");
    rig.drive(0.1);
    rig.awaitStatus(status -> status.text("refused_override").contains(why));
    assertThat(rig.stops()).containsExactly(true);
  }

  @Test
  void letsAFaultyRoverDriveForItsSecondsAndThenStopsItAgain() {
    try (Rig rig = rig(8).warmedUp()) {
      rig.rover.inject(new Fault(Fault.Kind.SENSOR_BIAS, 0, 10, Optional.empty()));
      rig.driveUntil(() -> rig.isStopped() && rig.rover.speed() < 0.01, 10);
      rig.awaitStop("extrapolation");
      long endNanos = rig.rover.nowNanos() + 8_010_000_000L;
      overridden(rig).driveUntil(() -> rig.rover.speed() > 0.1, 7);
      rig.drive((endNanos - rig.rover.nowNanos()) / 1e9 - 0.01);
      assertThat(rig.stops()).containsExactly(false);
      rig.drive(0.01);
      rig.awaitStop("extrapolation");
      rig.driveUntil(() -> rig.rover.speed() < 0.01, 1);
    }
  }

  @Test
  void isOffUnlessConfigured() {
    try (Rig rig = lost(new Rig(state).warmedUp())) {
      assertRefused(rig, "override_seconds is 0");
    }
  }

  @Test
  void showsInStatusAndDiagnosticsAndLeavesPredictionsUntrusted() {
    try (Rig rig = lost(rig(2).warmedUp())) {
      rig.listen("/diagnostics", "diagnostic_msgs/DiagnosticArray", Qos.RELIABLE);
      rig.listen(Output.PREDICTION);
      rig.listen(Output.PATH);
      overridden(rig).drive(0.5);
      assertThat(rig.status().number("override_left")).isBetween(1.5, 1.6);
      assertThat(rig.status().bool("latched")).isTrue();
      assertThat(rig.status().text("detail")).startsWith("overridden, extrapolation");
      Message diagnosis = Rig.last(rig.heard("/diagnostics")).messages("status").get(0);
      assertThat(diagnosis.integer("level")).isEqualTo(1);
      assertThat(diagnosis.text("message")).startsWith("Overridden");
      assertThat(rig.heard("prediction")).isNotEmpty().noneMatch(p -> p.bool("trusted"));
      assertThat(rig.heard("path")).isEmpty();
    }
  }

  @Test
  void neverLiftsAStopWhileTheInputIsBad() {
    try (Rig rig = lost(rig(2).warmedUp())) {
      rig.link = Links.without("/imu");
      rig.drive(0.4);
      assertRefused(rig, "nothing else is wrong");
    }
  }

  @Test
  void neverLiftsAFailureThatFollowedAnExtrapolation() {
    try (Rig rig = lost(rig(2).warmedUp())) {
      rig.field = Fields.scoring(Double.NaN);
      rig.drive(0.02);
      rig.awaitStop("internal_error");
      rig.field = Fields.LOST;
      rig.drive(0.5);
      assertRefused(rig, "only an extrapolation");
    }
  }

  @Test
  void endsForGoodWhenTheInputFails() {
    try (Rig rig = overridden(lost(rig(5).warmedUp()))) {
      rig.link = Links.without("/imu");
      rig.drive(0.34);
      rig.awaitStop("extrapolation");
      rig.forget();
      rig.link = List::of;
      rig.drive(1);
      assertThat(rig.stops()).containsExactly(true);
    }
  }

  @Test
  void doesNotLiftAnOverrun() {
    try (Rig rig = overridden(lost(rig(5).warmedUp()))) {
      rig.driveUnwatched(0.1);
      assertThat(rig.awaitStop("overrun").number("override_left")).isZero();
    }
  }

  @Test
  void doesNotCoverANewStopAfterAReset() {
    try (Rig rig = overridden(lost(rig(20).warmedUp()))) {
      calm(rig);
      rig.request("reset");
      rig.drive(0.01);
      rig.awaitStatus(status -> !status.bool("latched"));
      lost(rig);
    }
  }

  @Test
  void aPublisherLeftRunningLiftsNoLaterStop() {
    try (Rig rig = rig(1).warmedUp()) {
      rig.request("override");
      lost(rig);
      for (int second = 0; second < 5; second++) {
        rig.request("override");
        rig.drive(1);
      }
      assertThat(rig.stops()).containsExactly(true);
    }
  }

  @Test
  void aSecondOverrideNeitherExtendsTheFirstNorFollowsItAtOnce() {
    try (Rig rig = overridden(lost(rig(3).warmedUp()))) {
      rig.drive(2.5);
      rig.request("override");
      rig.drive(0.5);
      rig.awaitStop("extrapolation");
      rig.drive(2);
      assertRefused(rig, "the stop holds");
      rig.drive(2);
      overridden(rig);
    }
  }

  @Test
  void requestsLeftOnLatchedPublishersDoNothingToARestartedNode() {
    try (Rig before = lost(rig(2).warmedUp())) {
      Message empty = Message.builder(BuiltInTypes.get("std_msgs/Empty")).build();
      before.endNode();
      before.robotSide.publisher("/diflo/override", empty.type(), Qos.LATCHED).publish(empty);
      before.robotSide.publisher("/diflo/reset", empty.type(), Qos.LATCHED).publish(empty);
      try (Rig after = rig(2)) {
        after.drive(1);
        after.awaitStop("extrapolation");
        assertThat(after.stops()).containsExactly(true);
      }
    }
  }
}
