package io.diflo.model.pipeline;

import io.diflo.model.config.RobotConfig;
import io.diflo.model.config.Setup;
import io.diflo.model.device.Device;
import io.diflo.model.folder.Checkpoint;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.signal.Series;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.WindowSpec;
import io.diflo.msgs.recording.Recording;
import java.util.List;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** From recordings of a healthy robot to a calibrated model on disk. */
public record TrainingPipeline(Recipe recipe, long seed, Device device) {
  private static final Logger LOG = LoggerFactory.getLogger(TrainingPipeline.class);

  /**
   * Trains and calibrates on all the recordings. Whatever is wrong with the input shows before the
   * first step, and {@code folder} does not change until all has gone well.
   *
   * @param replace whether a model in {@code folder} may be replaced
   */
  public Model run(
      RobotConfig config, List<Recording> recordings, ModelFolder folder, boolean replace) {
    folder.requireWritable(replace);
    device.require();
    Setup setup = Setup.of(config, recordings);
    WindowSpec windowSpec = setup.windowSpec();
    List<Series> read = NormalRuns.read(recordings, setup.inputs(), windowSpec);
    FeatureLayout layout = FeatureLayout.of(setup.inputs(), windowSpec, read);
    Folds folds =
        Folds.of(read.stream().map(run -> NormalRuns.filtered(run, layout)).toList(), windowSpec);
    var calibration = new CalibrationPipeline(config.falseStopsPerHour(), device);
    calibration.requireEnough(folds.all(), recipe, windowSpec);
    if (Standstill.isMissingFrom(folds.all(), layout)) {
      LOG.warn(
          "The robot never stands still in the training data. Once stopped it may look novel, and"
              + " refuse every reset: record some braking and standing too");
    }
    CrossFitting.Fitted fitted =
        new CrossFitting(
                layout, recipe, seed, device, (field, job) -> checkpoint(folder, field), LOG::info)
            .run(folds);
    Model model =
        folder.write(fitted.field(), calibration.on(fitted.field(), fitted.heldOut()), replace);
    IntStream.rangeClosed(0, Folds.COUNT).forEach(field -> checkpoint(folder, field).delete());
    return model;
  }

  private static Checkpoint checkpoint(ModelFolder folder, int field) {
    return folder.checkpoint(field == 0 ? "" : "." + field);
  }
}
