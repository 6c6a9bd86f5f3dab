package io.diflo.node.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.mockingDetails;

import io.diflo.model.flow.Forecaster;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.schema.Message;
import io.diflo.node.TrainedRover;
import io.diflo.node.monitor.Monitor;
import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.Stop;
import io.diflo.sim.Fault;
import io.diflo.sim.Robot;
import io.diflo.sim.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LatchTest {
  @TempDir Path state;

  /** Latches an extrapolation stop whose cause remains. */
  static Rig lost(Rig rig) {
    rig.field = Fields.LOST;
    rig.drive(0.2);
    rig.awaitStop("extrapolation");
    rig.forget();
    return rig;
  }

  /** Drives until the slow median has forgotten {@link #lost}. */
  static void calm(Rig rig) {
    rig.field = Fields.AT_HOME;
    rig.driveUntil(() -> rig.status().number("risk") <= 1, 5);
  }

  @Test
  void aCollisionStopsTheRoverAndAfterAResetItDrivesOn() {
    try (Rig rig = new Rig(state).warmedUp()) {
      rig.drive(4);
      rig.driveUntil(() -> rig.rover.speed() > 0.3, 30);
      rig.rover.inject(new Fault(Fault.Kind.COLLISION, 0, 5, Optional.empty()));
      rig.drive(0.3);
      rig.awaitStop("extrapolation");
      Message stop = rig.awaitStatus(status -> !status.texts("blame").isEmpty());
      assertThat(stop.text("detail"))
          .contains(stop.texts("blame").get(0))
          .containsPattern(" (is|shakes by) -?\\d\\S*, expected -?\\d\\S* ± \\d");
      rig.forget();
      rig.driveUntil(() -> rig.rover.speed() < 0.01 && rig.status().number("risk") < 0.8, 90);
      assertThat(rig.stops()).containsExactly(true);
      rig.request("reset");
      rig.drive(0.01);
      rig.awaitClear();
      rig.driveUntil(() -> rig.rover.speed() > 0.2, 20);
    }
  }

  @Test
  void aResetIsRefusedWhileTheCauseRemainsAndIsNotRememberedForLater() {
    try (Rig rig = lost(new Rig(state).warmedUp())) {
      rig.request("reset");
      rig.drive(0.01);
      rig.awaitStatus(status -> status.text("refused_reset").startsWith("extrapolation"));
      calm(rig);
      rig.drive(0.2);
      assertThat(rig.stops()).containsExactly(true);
    }
  }

  @Test
  void aResetIsRefusedWhileTheInputIsSilent() {
    try (Rig rig = lost(new Rig(state).warmedUp())) {
      calm(rig);
      rig.link = d -> List.of();
      rig.drive(0.3);
      rig.request("reset");
      rig.drive(0.01);
      rig.awaitStatus(status -> status.text("refused_reset").startsWith("stale_input"));
      assertThat(rig.stops()).containsExactly(true);
    }
  }

  @Test
  void aResetDoesNotReleaseAStopThatCameAndWentInTheSameBacklog() {
    try (Rig rig = new Rig(state).warmedUp()) {
      AtomicInteger windows = new AtomicInteger();
      rig.field =
          conditions ->
              conditions.stream()
                  .map(
                      c ->
                          (windows.getAndIncrement() < 4 ? Fields.LOST : Fields.AT_HOME)
                              .forecast(List.of(c))
                              .get(0))
                  .toList();
      rig.driveUnwatched(0.24);
      rig.request("reset");
      rig.turn();
      rig.awaitStatus(status -> status.number("risk") <= 1 && status.bool("latched"));
      rig.forget();
      rig.drive(0.2);
      assertThat(rig.stops()).containsExactly(true);
    }
  }

  @Test
  void aRestartKeepsALatchAndAResetEndsItForGood() {
    lost(new Rig(state).warmedUp()).close();
    try (Rig rig = new Rig(state)) {
      rig.field = Fields.AT_HOME;
      rig.driveUntilResettable();
      assertThat(rig.awaitStop("extrapolation").text("detail")).contains("before this start");
      assertThat(rig.stops()).containsExactly(true);
      rig.request("reset");
      rig.drive(0.01);
      rig.awaitClear();
    }
    new Rig(state).warmedUp().close();
  }

  @Test
  void aResetSoonAfterARestartDoesNotReleaseAFaultThatOnlyTheSlowMedianShows() {
    double fastLimit = TrainedRover.MEDIANS.get(0).limits().get(0);
    double slowLimit = TrainedRover.MEDIANS.get(1).limits().get(0);
    assertThat(slowLimit).isLessThan(fastLimit);
    double score = (slowLimit + fastLimit) / 2;
    lost(new Rig(state).warmedUp()).close();
    try (Rig rig = new Rig(state)) {
      rig.field = Fields.scoring(score);
      rig.drive(0.5);
      rig.request("reset");
      rig.drive(0.01);
      Message status = rig.awaitStatus(s -> s.text("refused_reset").contains("too soon"));
      assertThat(status.number("risk")).isLessThan(1);
      rig.driveUntilResettable();
      rig.request("reset");
      rig.drive(0.01);
      rig.awaitStatus(s -> s.text("refused_reset").startsWith("extrapolation"));
      assertThat(rig.stops()).containsExactly(true);
    }
  }

  @Test
  void aResetPublisherLeftRunningReleasesNothingAndOneResetAfterItDoes() {
    try (Rig rig = new Rig(state).warmedUp()) {
      rig.request("reset");
      calm(lost(rig));
      for (int second = 0; second < 3; second++) {
        rig.request("reset");
        rig.drive(1);
      }
      rig.awaitStatus(status -> status.text("refused_reset").contains("repeats"));
      assertThat(rig.stops()).containsExactly(true);

      rig.drive(2);
      rig.request("reset");
      rig.drive(0.01);
      rig.awaitClear();
    }
  }

  @Test
  void aNewLatchIsSyncedWithItsFolderAndTheFoldersThatWereMadeForIt() throws IOException {
    Path folder = state.resolve("new");
    List<Path> synced = new ArrayList<>();
    try (LatchFile latch = new LatchFile(folder, 60, "/diflo", synced::add)) {
      latch.write(Optional.of(new Stop(Reason.EXTRAPOLATION, "")));
      latch.sync();
    }

    assertThat(synced).containsExactly(state, folder.resolve("domain-60%2Fdiflo.latch"), folder);
  }

  @Test
  void theStopGoesOutBeforeItsBlameIsSolvedAndTheLatchFileGetsBoth() throws IOException {
    Forecaster field = mock(Forecaster.class, delegatesTo(Fields.LOST));
    Map<Stop, Integer> solvesBefore = new LinkedHashMap<>();
    Node.Settings settings = Rig.settings(state);
    var topics =
        new Topics(settings.names(), TrainedRover.MODEL.layout().inputs(), settings.parameters());
    Simulation rover = Robot.ROVER.start(1, TrainedRover.START_NANOS);
    try (LatchFile latch = new LatchFile(state, 60, "/diflo")) {
      var monitor =
          new Monitor(TrainedRover.withoutResiduals(), field, topics.feeds(), Optional.empty());
      var clock = new RosClock(new Clocks(rover::nowNanos, rover::nowNanos), false);
      var loop =
          new MonitorLoop(
              monitor,
              new InputGuard(monitor, topics, clock, input -> {}),
              Optional.of(latch),
              topics,
              said ->
                  said.stop()
                      .filter(stop -> stop.reason().latches())
                      .ifPresent(
                          stop ->
                              solvesBefore.putIfAbsent(
                                  stop, mockingDetails(field).getInvocations().size())),
              answer -> {});
      while (solvesBefore.isEmpty()) {
        loop.turn(rover.step(), rover.nowNanos());
      }
    }

    List<Stop> stops = List.copyOf(solvesBefore.keySet());
    int windows = TrainedRover.FAST_TICKS / 2 + 1;
    assertThat(solvesBefore.values()).containsExactly(windows, windows + 1);
    assertThat(stops.get(0).blame()).isEmpty();
    assertThat(state.resolve("domain-60%2Fdiflo.latch")).content().contains(stops.get(1).blame());
  }

  @Test
  void aLatchFileKeepsItsTextOverRestarts() throws IOException {
    String text = "extrapolation: outside what the model knows (risk 1.20); look at a, b\n";
    Path file = Files.writeString(state.resolve("domain-60%2Fdiflo.latch"), text);
    try (LatchFile latch = new LatchFile(state, 60, "/diflo")) {
      Optional<Stop> restored = latch.restore();
      latch.write(restored);
      assertThat(restored.map(Stop::reason)).contains(Reason.EXTRAPOLATION);
    }
    assertThat(file).hasContent(text);
  }

  @Test
  void aSecondNodeOfTheSameNameIsRefusedBeforeItSaysAnything() {
    try (Rig rig = new Rig(state).warmedUp()) {
      assertThatThrownBy(() -> new StartupStop(rig.robotSide, Rig.settings(state)))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("/diflo is already running on domain 60");
      rig.drive(0.1);
      assertThat(rig.stops()).containsExactly(false);
    }
  }

  @Test
  void anotherNodesLatchHoldsOnlyThatNode() {
    lost(new Rig(state, "-r", "__ns:=/left").warmedUp()).close();
    new Rig(state, "-r", "__ns:=/right").warmedUp().close();
  }

  @Test
  void aLatchThatCannotBeWrittenIsShownAndWrittenOnceItCanBe() throws IOException {
    Path folder = state.resolve("latches");
    try (Rig rig = new Rig(folder).warmedUp()) {
      Files.move(folder, state.resolve("elsewhere"));
      Files.createFile(folder);
      rig.field = Fields.LOST;
      rig.drive(0.2);
      assertThat(rig.awaitStop("internal_error").text("detail"))
          .contains("latch file", "extrapolation");
      rig.forget();
      rig.field = Fields.AT_HOME;
      rig.drive(1);
      rig.request("reset");
      rig.drive(0.1);
      assertThat(rig.stops()).containsExactly(true);
      Files.delete(folder);
      rig.drive(0.01);
    }
    try (LatchFile latch = new LatchFile(folder, Rig.DOMAIN, "/diflo")) {
      assertThat(latch.restore()).isPresent();
    }
  }

  @Test
  void aLatchFileThatWasCutShortHoldsAsAnInternalError() throws IOException {
    Files.createFile(state.resolve("domain-60%2Fdiflo.latch"));
    try (LatchFile latch = new LatchFile(state, 60, "/diflo")) {
      assertThat(latch.restore().map(Stop::reason)).contains(Reason.INTERNAL_ERROR);
    }
  }

  @Test
  void aStateFolderThatCannotBeWrittenIsRefusedAtTheStart() throws IOException {
    Path file = Files.createFile(state.resolve("file"));
    assertThatThrownBy(() -> new LatchFile(file, 60, "/diflo"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("cannot keep a latch");
  }
}
