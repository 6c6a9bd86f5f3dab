package io.diflo.model.flow;

/** The result of one solve: the predicted target, and S_DOT. */
@SuppressWarnings("ArrayRecordComponent")
public record Forecast(float[] target, double score) {
  public boolean isFinite() {
    for (float value : target) {
      if (!Float.isFinite(value)) {
        return false;
      }
    }
    return Double.isFinite(score);
  }
}
