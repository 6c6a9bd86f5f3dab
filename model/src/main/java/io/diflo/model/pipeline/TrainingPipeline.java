package io.diflo.model.pipeline;

import io.diflo.model.config.RobotConfig;
import io.diflo.model.device.Device;
import io.diflo.model.evaluation.BiasCheck;
import io.diflo.model.folder.Checkpoint;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.folder.Thresholds;
import io.diflo.model.folder.TrainedField;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.signal.Series;
import io.diflo.model.window.FeatureLayout;
import io.diflo.msgs.recording.Recording;
import java.util.List;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** From recordings of a healthy robot to a calibrated model on disk. */
public record TrainingPipeline(Recipe recipe, long seed, Device device) {
  private static final Logger LOG = LoggerFactory.getLogger(TrainingPipeline.class);

  /** {@link #run(TrainingRequest, ModelFolder, boolean)} for a first model of a robot. */
  public Model run(
      RobotConfig config, List<Recording> recordings, ModelFolder folder, boolean replace) {
    return run(TrainingRequest.of(config, recordings), folder, replace).model();
  }

  /**
   * Trains and calibrates on all the recordings. Whatever is wrong with the input shows before the
   * first step, and {@code folder} does not change until all has gone well.
   *
   * @param replace whether a model in {@code folder} may be replaced
   * @throws BadInputException also if the model would catch next to nothing
   */
  public CheckedModel run(TrainingRequest request, ModelFolder folder, boolean replace) {
    folder.requireWritable(replace);
    device.require();
    List<Series> read =
        NormalRuns.read(
            request.recordings(), request.setup().inputs(), request.setup().windowSpec());
    PreparedRuns runs = PreparedRuns.of(request, read);
    FeatureLayout layout = runs.layout();
    var setting = new ThresholdSetting(request.falseStopsPerHour(), device);
    setting.requireEnough(runs.folds().all(), runs.leftOut().size(), recipe, layout.windowSpec());
    if (Standstill.isMissingFrom(runs.folds().all(), layout)) {
      LOG.warn(
          "The robot never stands still in the training data. Once stopped it may look novel, and"
              + " refuse every reset: record some braking and standing too");
    }

    CrossFitting.Fitted fitted =
        new CrossFitting(
                layout, recipe, seed, device, (field, job) -> checkpoint(folder, field), LOG::info)
            .run(runs.folds());
    LOG.info("Calibrating");
    Thresholds thresholds = setting.of(fitted, runs);
    TrainedField field = fitted.field().from(request.record(read));
    BiasCheck biases = BiasCheck.of(field, thresholds.stop(), runs.folds().runs(), device);
    biases.requireSight();
    Model model = folder.write(field, thresholds, replace);
    IntStream.rangeClosed(0, Folds.COUNT).forEach(number -> checkpoint(folder, number).delete());
    return new CheckedModel(model, biases);
  }

  private static Checkpoint checkpoint(ModelFolder folder, int field) {
    return folder.checkpoint(field == 0 ? "" : "." + field);
  }
}
