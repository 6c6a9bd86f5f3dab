package io.diflo.bench.speed;

import io.diflo.calibration.Calibration;
import io.diflo.calibration.Threshold;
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

  /** Nor does it depend on the limits, and a latched stop would hide every later overrun. */
  private static final double LIMIT_FACTOR = 1e6;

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
    Calibration stop = model.thresholds().stop();
    Calibration lenient =
        stop.with(stop.thresholds().stream().map(SimulatedModel::raised).toList());
    Model stored =
        new ModelFolder(folder).beginRecalibration().commit(model.thresholds().with(lenient));
    return new SimulatedModel(stored, folder, runs.get(0));
  }

  private static Threshold raised(Threshold real) {
    List<Double> limits = real.limits().stream().map(limit -> limit * LIMIT_FACTOR).toList();
    return new Threshold(real.statistic(), real.baseline(), limits, real.margin());
  }
}
