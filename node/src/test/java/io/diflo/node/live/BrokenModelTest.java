package io.diflo.node.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.model.flow.Forecaster;
import io.diflo.msgs.schema.Message;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BrokenModelTest {
  @TempDir Path state;

  private void assertLatchesAtTheNextTick(Forecaster broken, String detail) {
    try (Rig rig = new Rig(state).warmedUp()) {
      rig.field = broken;
      rig.drive(0.02);
      Message status = rig.awaitStop("internal_error");
      assertThat(status.text("detail")).contains(detail);
      assertThat(status.bool("latched")).isTrue();
      rig.forget();
      rig.request("reset");
      rig.drive(0.1);
      rig.field = Fields.AT_HOME;
      rig.driveUntilResettable();
      assertThat(rig.stops()).containsExactly(true);
      rig.request("reset");
      rig.drive(0.01);
      rig.awaitClear();
    }
  }

  @Test
  void aModelThatThrowsLatchesAStop() {
    assertLatchesAtTheNextTick(
        conditions -> {
          throw new IllegalStateException("the GPU fell off the bus");
        },
        "fell off the bus");
  }

  @Test
  void aModelThatReturnsNanLatchesAStop() {
    assertLatchesAtTheNextTick(Fields.scoring(Double.NaN), "not finite");
  }

  @Test
  void aModelThatReturnsNothingLatchesAStop() {
    assertLatchesAtTheNextTick(conditions -> List.of(), "0 forecasts");
  }

  @Test
  void aModelThatHangsGivesAnOverrunWithin100MsAndItsLateAnswerNoAllClear() {
    Semaphore answer = new Semaphore(0);
    try (Rig rig = new Rig(state).warmedUp()) {
      rig.field =
          conditions -> {
            answer.acquireUninterruptibly();
            return Fields.AT_HOME.forecast(conditions);
          };
      rig.driveUnwatched(0.02);
      rig.beginTurn();
      try {
        rig.await("the model to hang", answer::hasQueuedThreads);
        rig.driveUnwatched(0.08);
        rig.awaitStop("overrun");
        rig.forget();
        rig.driveUnwatched(1);
      } finally {
        rig.field = Fields.AT_HOME;
        answer.release();
      }
      rig.endTurn();
      rig.awaitStatus(
          status -> status.stampNanos().orElseThrow() > rig.rover.nowNanos() - 1_090_000_000);
      assertThat(rig.stops()).containsExactly(true);
      rig.drive(0.3);
      rig.awaitClear();
    }
  }

  @Test
  void anErrorOnTheMonitorsThreadLatchesAStopThatOutlivesTheNode() {
    try (Rig rig = new Rig(state).warmedUp()) {
      rig.field =
          conditions -> {
            throw new OutOfMemoryError("no heap left");
          };
      rig.drive(0.02);
      assertThat(rig.awaitStop("internal_error").text("detail")).contains("no heap left");
      assertThat(rig.crash).isCompletedWithValueMatching(OutOfMemoryError.class::isInstance);
    }
    try (Rig rig = new Rig(state)) {
      rig.drive(1);
      rig.awaitStop("internal_error");
      assertThat(rig.stops()).containsExactly(true);
    }
  }
}
