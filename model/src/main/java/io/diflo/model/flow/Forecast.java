package io.diflo.model.flow;

import io.diflo.calibration.ScoreKind;
import io.diflo.calibration.Scores;

/**
 * What one model call gives for one window: the predicted target, S_DOT, and the residuals.
 *
 * @param target may be empty if only {@link Forecaster#scores} were asked for
 */
@SuppressWarnings("ArrayRecordComponent")
public record Forecast(float[] target, double score, Residuals residuals) implements Scores {
  @Override
  public float[] of(ScoreKind wanted) {
    return wanted == ScoreKind.S_DOT ? new float[] {(float) score} : residuals.of(wanted);
  }

  public boolean isFinite() {
    return Float.isFinite((float) score) && allFinite(target) && allFinite(residuals.values());
  }

  private static boolean allFinite(float[] values) {
    for (float value : values) {
      if (!Float.isFinite(value)) {
        return false;
      }
    }
    return true;
  }
}
