package io.diflo.model.pipeline;

import io.diflo.model.config.RobotConfig;
import io.diflo.model.config.Setup;
import io.diflo.model.device.Device;
import io.diflo.model.folder.Checkpoint;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.folder.TrainedField;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.signal.Series;
import io.diflo.model.trainer.Snapshot;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.Scaling;
import io.diflo.msgs.recording.Recording;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** From recordings of a healthy robot to a calibrated model on disk. */
public record TrainingPipeline(Recipe recipe, long seed, Device device) {
  private static final Logger LOG = LoggerFactory.getLogger(TrainingPipeline.class);

  /**
   * Trains on some of the recordings and calibrates on the others. Whatever is wrong with the input
   * shows before the first step, and {@code folder} does not change until all has gone well.
   *
   * @param replace whether a model in {@code folder} may be replaced
   */
  public Model run(
      RobotConfig config, List<Recording> recordings, ModelFolder folder, boolean replace) {
    folder.requireWritable(replace);
    device.require();
    Setup setup = Setup.of(config, recordings);
    List<Series> runs = NormalRuns.read(recordings, setup.inputs(), setup.windowSpec());
    Split split = Split.of(runs, setup.windowSpec());
    CalibrationPipeline thresholding = new CalibrationPipeline(config.falseStopsPerHour(), device);
    thresholding.requireEnough(split.calibration(), setup.windowSpec());

    FeatureLayout layout =
        new FeatureLayout(setup.inputs(), setup.windowSpec(), Scaling.of(split.training()));
    if (Standstill.isMissingFrom(split.training(), layout)) {
      LOG.warn(
          "The robot never stands still in the training data. Once stopped it may look novel, and"
              + " refuse every reset: record some braking and standing too");
    }
    TrainedField field = fit(layout, split, folder.checkpoint());
    Model model = folder.write(field, thresholding.on(split.calibration(), field), replace);
    folder.checkpoint().delete();
    return model;
  }

  private TrainedField fit(FeatureLayout layout, Split split, Checkpoint checkpoint) {
    FieldFit fit = new FieldFit(layout, recipe, seed, split);
    Snapshot start = checkpoint.resume(fit.job());
    int steps = recipe.training().schedule().steps();
    Progress progress = new Progress(start.step(), steps, System::nanoTime, LOG::info);
    return fit.run(
        device,
        start,
        snapshot -> {
          checkpoint.save(fit.job(), snapshot);
          progress.accept(snapshot);
        });
  }
}
