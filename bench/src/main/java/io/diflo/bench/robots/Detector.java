package io.diflo.bench.robots;

import io.diflo.calibration.Calibration;
import io.diflo.calibration.ScoreKind;
import io.diflo.calibration.Threshold;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.Thresholds;
import java.util.Collections;
import java.util.List;

/** Anything that can stand in for diflo's model in a replay, and so under its stop policy. */
record Detector(Model model, Forecaster forecaster) {
  Calibration calibration() {
    return model.thresholds().stop();
  }

  /** The same scores under other thresholds. */
  Detector with(List<Threshold> others) {
    Thresholds changed = model.thresholds().with(calibration().with(others));
    return new Detector(new Model(model.id(), model.field(), changed), forecaster);
  }

  /** The other statistics stay, out of reach, so that it is armed as soon after a start. */
  Detector watchingOnly(ScoreKind score) {
    return with(
        calibration().thresholds().stream()
            .map(
                t ->
                    t.statistic().score() == score
                        ? t
                        : new Threshold(
                            t.statistic(),
                            t.baseline(),
                            Collections.nCopies(t.limits().size(), Double.MAX_VALUE),
                            1))
            .toList());
  }

  Detector withoutMargins() {
    return with(calibration().thresholds().stream().map(Threshold::withoutMargin).toList());
  }
}
