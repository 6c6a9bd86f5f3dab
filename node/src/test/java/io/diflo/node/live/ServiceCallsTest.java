package io.diflo.node.live;

import static io.diflo.node.live.LatchTest.calm;
import static io.diflo.node.live.LatchTest.lost;
import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.node.ros.DeclaredParameter;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServiceCallsTest {
  @TempDir Path state;

  /** The node takes turns while its clocks stand, until it has answered. */
  private static Optional<String> refusalOf(Rig rig, String service) {
    var call = rig.services.call(service);
    rig.await(
        "an answer",
        () -> {
          rig.turn();
          return call.isDone();
        });
    return call.join();
  }

  @Test
  void aResetIsJudgedLikeOneOnTheTopicAndItsCallerHearsWhy() throws Exception {
    try (Rig rig = lost(new Rig(state).warmedUp())) {
      String refusal = refusalOf(rig, "/diflo/reset").orElseThrow();
      rig.awaitStatus(status -> status.text("refused_reset").equals(refusal));

      // A script that calls until it succeeds is no more deliberate than a publisher left running.
      rig.field = Fields.AT_HOME;
      for (int second = 0; second < 5; second++) {
        rig.drive(1);
        assertThat(refusalOf(rig, "/diflo/reset")).isPresent();
      }
      rig.awaitStatus(status -> status.text("refused_reset").contains("repeats"));
      assertThat(rig.stops()).containsExactly(true);

      rig.drive(3);
      assertThat(refusalOf(rig, "/diflo/reset")).isEmpty();
      rig.awaitClear();
      rig.endNode();
      assertThat(rig.story()).containsSubsequence("reset false", "reset true");
    }
  }

  @Test
  void aCallThatAHangingNodeLeftUnansweredNeverTakesEffect() {
    try (Rig rig = lost(new Rig(state).warmedUp())) {
      calm(rig);

      assertThat(rig.services.call("/diflo/reset").join().orElseThrow()).contains("hangs");

      rig.drive(0.1);
      assertThat(rig.stops()).containsExactly(true);
      assertThat(refusalOf(rig, "/diflo/reset")).isEmpty();
    }
  }

  @Test
  void theServicesAndTheParametersFollowTheArguments() {
    try (Rig rig = new Rig(state, "-p", "override_seconds:=3", "-r", "~/override:=/lift")) {
      lost(rig.warmedUp());

      assertThat(refusalOf(rig, "/lift")).isEmpty();

      rig.awaitClear();
      assertThat(rig.services.parameters)
          .filteredOn(parameter -> parameter.name().equals("override_seconds"))
          .extracting(parameter -> ((DeclaredParameter.Real) parameter).value())
          .containsExactly(3.0);
    }
  }

  @Test
  void shadowModeRefusesAtOnce() {
    try (Rig rig = new Rig(state, "-p", "shadow:=true")) {
      assertThat(rig.services.call("/diflo/reset").join().orElseThrow()).contains("shadow mode");
    }
  }
}
