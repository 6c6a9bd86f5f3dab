package io.diflo.node.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.model.config.Proposal;
import io.diflo.model.config.Setup;
import io.diflo.model.pipeline.NormalRuns;
import io.diflo.model.pipeline.PreparedRuns;
import io.diflo.model.pipeline.TrainingRequest;
import io.diflo.msgs.recording.Recording;
import io.diflo.node.TrainedRover;
import io.diflo.sim.Fault;
import io.diflo.sim.Recorder;
import io.diflo.sim.Robot;
import io.diflo.sim.Simulation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CollisionInTrainingTest {
  private static final double ONSET_SECONDS = 47;

  @Test
  void aCollisionIsCutBeforeTrainingAndTheRoversOwnHardStopsAreNot(@TempDir Path folder) {
    List<Recording> runs = new ArrayList<>();
    for (int seed = 1; seed <= 6; seed++) {
      Simulation rover = Robot.ROVER.start(seed, TrainedRover.START_NANOS);
      if (seed == 1) {
        rover.inject(new Fault(Fault.Kind.COLLISION, ONSET_SECONDS, 1, Optional.empty()));
      }
      runs.add(Recorder.record(rover, 100, folder.resolve("run" + seed)));
    }
    TrainingRequest request = TrainingRequest.of(Proposal.of(runs).config(), runs);
    Setup setup = request.setup();

    PreparedRuns prepared =
        PreparedRuns.of(request, NormalRuns.read(runs, setup.inputs(), setup.windowSpec()));

    assertThat(prepared.leftOut())
        .singleElement()
        .satisfies(
            found -> {
              assertThat(found.recording()).isEqualTo(runs.get(0));
              assertThat(found.outlier().fromSeconds()).isCloseTo(ONSET_SECONDS, within(0.2));
            });
  }
}
