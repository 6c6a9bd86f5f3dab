package io.diflo.model.folder;

import io.diflo.calibration.Calibration;
import io.diflo.model.distribution.BandCalibration;
import java.util.List;
import java.util.Optional;

/**
 * The part of a model that calibration settles.
 *
 * @param scores S_DOT of every calibration window, for the per-sample threshold and p-value
 * @param bands empty for a model of format 1, and after a calibration on hardly any data
 * @param probes a few conditions with the scores that they had when the thresholds were set
 */
@SuppressWarnings("ArrayRecordComponent")
public record Thresholds(
    Calibration stop,
    List<Excerpt> calibratedOn,
    List<Probe> probes,
    double[] scores,
    DataReview review,
    Optional<BandCalibration> bands) {

  /** The same scores under other limits, which no moment of the runs has set. */
  public Thresholds with(Calibration other) {
    return new Thresholds(other, calibratedOn, probes, scores, DataReview.NONE, bands);
  }

  /** A condition whose S_DOT and residuals are known. */
  public record Probe(float[] condition, double score, float[] residuals) {}
}
