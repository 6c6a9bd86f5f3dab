package io.diflo.node.live;

import static io.diflo.node.live.LatchTest.lost;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Under {@code latch_input_faults}, a robot that has stopped never starts by itself. */
class LatchedInputTest {
  @TempDir Path state;

  private Rig rig() {
    Rig rig = new Rig(state, "-p", "latch_input_faults:=true", "-p", "override_seconds:=5");
    rig.field = Fields.AT_HOME;
    return rig;
  }

  private static void assertHoldsUntilAReset(Rig rig, String reason) {
    assertThat(rig.awaitStop(reason).bool("latched")).isTrue();
    rig.forget();
    rig.driveUntilResettable();
    assertThat(rig.stops()).containsExactly(true);
    rig.request("reset");
    rig.drive(0.01);
    rig.awaitClear();
  }

  @Test
  void silenceHoldsOverARestartUntilAReset() {
    try (Rig rig = rig().warmedUp()) {
      rig.link = Links.without("/odom");
      rig.drive(0.34);
      rig.awaitStop("stale_input");
      rig.forget();
      rig.link = List::of;
      rig.drive(1);
      assertThat(rig.stops()).containsExactly(true);
    }
    try (Rig rig = rig()) {
      assertHoldsUntilAReset(rig, "stale_input");
    }
  }

  @Test
  void anOverrunHoldsUntilAResetAndIsLoggedOnce() throws IOException {
    try (Rig rig = rig().warmedUp()) {
      rig.driveUnwatched(0.1);
      assertHoldsUntilAReset(rig, "overrun");
      rig.endNode();
      assertThat(rig.story())
          .containsExactly(
              "start", "clear", "stop overrun", "reset true", "clear", "stop shutdown");
    }
  }

  @Test
  void anOverrunEndsAnOverride() {
    try (Rig rig = lost(rig().warmedUp())) {
      rig.request("override");
      rig.drive(0.01);
      rig.awaitClear();
      rig.driveUnwatched(0.1);
      rig.awaitStop("overrun");
      rig.forget();
      rig.drive(0.5);
      rig.awaitStop("extrapolation");
      assertThat(rig.stops()).containsExactly(true);
      assertThat(rig.summary().integer("latched_stops")).isEqualTo(1);
    }
  }
}
