package io.diflo.model.pipeline;

import io.diflo.model.device.Device;
import io.diflo.model.evaluation.BiasCheck;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.folder.Thresholds;
import io.diflo.model.folder.TrainedField;
import io.diflo.model.signal.Series;
import io.diflo.model.window.FeatureLayout;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * From a stored model and further normal recordings to a new calibration on disk.
 *
 * @param falseStopsPerHour the rate to promise, or empty for the strictest that the runs support
 */
public record CalibrationPipeline(OptionalDouble falseStopsPerHour, Device device) {
  private static final Logger LOG = LoggerFactory.getLogger(CalibrationPipeline.class);

  /**
   * The model under both calibrations, each tried on the new runs.
   *
   * @param before empty if its calibration was missing or damaged
   */
  public record Change(Optional<CheckedModel> before, CheckedModel after) {}

  /**
   * Replaces the calibration of the model in {@code folder}. Recordings that it was trained on are
   * passed over: they score too well, and thresholds set on them would stop a healthy robot.
   *
   * @throws BadInputException if the others are too short or there are none, if the model would be
   *     blind, or if it was replaced meanwhile
   */
  public Change run(ModelFolder folder, List<Recording> recordings) {
    ModelFolder.Recalibration stored = folder.beginRecalibration();
    TrainedField field = stored.field();
    FeatureLayout layout = field.layout();
    List<Series> unseen = new ArrayList<>();
    List<String> refusals = new ArrayList<>();
    for (Series run : NormalRuns.read(recordings, layout.inputs(), layout.windowSpec())) {
      DataFingerprints.whySeen(run, field).ifPresentOrElse(refusals::add, () -> unseen.add(run));
    }
    if (unseen.isEmpty()) {
      throw new BadInputException("cannot calibrate on " + refusals.get(0));
    }
    refusals.forEach(refusal -> LOG.warn("Leaving out {}", refusal));
    List<Series> runs = unseen.stream().map(run -> NormalRuns.filtered(run, layout)).toList();
    var setting = new ThresholdSetting(falseStopsPerHour, device);
    setting.requireEnough(runs, 0, field.provenance().recipe(), layout.windowSpec());
    Thresholds thresholds = setting.of(field, runs);

    Optional<CheckedModel> before =
        stored
            .model()
            .map(
                m ->
                    new CheckedModel(
                        m, BiasCheck.of(field, m.thresholds().stop(), unseen, device)));
    BiasCheck after = BiasCheck.of(field, thresholds.stop(), unseen, device);
    after.requireSight();
    return new Change(before, new CheckedModel(stored.commit(thresholds), after));
  }
}
