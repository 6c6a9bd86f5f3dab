package io.diflo.bench.speed;

import io.diflo.model.config.Proposal;
import io.diflo.model.config.RobotConfig;
import io.diflo.model.device.Device;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.pipeline.TrainingPipeline;
import io.diflo.msgs.recording.Recording;
import io.diflo.sim.Recorder;
import io.diflo.sim.Robot;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;

/** A model of a simulated robot, with the default recipe and the channels that init chooses. */
record SimulatedModel(Model model, Path folder, Recording bag) {
  /** A solve takes as long whatever its weights, so a short training is enough. */
  private static final int TRAINING_STEPS = 200;

  private static final int RECORDED_SECONDS = 120;

  /** Trains into {@code folder}, and leaves the robot's bag beside it. */
  static SimulatedModel train(Robot robot, double rateHz, Device device, Path folder) {
    Path bag = folder.resolveSibling(folder.getFileName() + "_bag");
    List<Recording> runs = List.of(Recorder.record(robot.start(1, 0), RECORDED_SECONDS, bag));
    OptionalDouble byDefault = OptionalDouble.empty();
    var channels = Proposal.of(runs).config().channels();
    var config =
        new RobotConfig(OptionalDouble.of(rateHz), byDefault, byDefault, byDefault, channels);
    Model model =
        new TrainingPipeline(Recipe.of(TRAINING_STEPS), 1, device)
            .run(config, runs, new ModelFolder(folder), false);
    return new SimulatedModel(model, folder, runs.get(0));
  }
}
