package io.diflo.bench.robots;

import io.diflo.model.config.Proposal;
import io.diflo.model.config.RobotConfig;
import io.diflo.model.config.Setup;
import io.diflo.model.pipeline.NormalRuns;
import io.diflo.model.pipeline.TrainingRequest;
import io.diflo.model.signal.Series;
import io.diflo.msgs.recording.Recording;
import io.diflo.sim.Robot;
import java.util.List;
import java.util.Optional;

/**
 * One robot's runs, on the channels that {@code diflo init} chooses from the normal ones, unless a
 * configuration is given.
 *
 * @param simulated the robot, if more runs can be made
 */
record RobotSet(
    String name,
    TrainingRequest training,
    List<Series> normal,
    List<Trial> faulty,
    Optional<Robot> simulated) {
  static RobotSet read(
      String name,
      List<Recording> normal,
      List<Trial> faulty,
      Optional<Robot> simulated,
      Optional<RobotConfig> config) {
    var training = TrainingRequest.of(config.orElseGet(() -> Proposal.of(normal).config()), normal);
    Setup setup = training.setup();
    return new RobotSet(
        name,
        training,
        NormalRuns.read(normal, setup.inputs(), setup.windowSpec()),
        faulty,
        simulated);
  }
}
