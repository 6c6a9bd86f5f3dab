package io.diflo.calibration;

/** The scores of one window. */
@FunctionalInterface
public interface Scores {
  /**
   * The finite values of {@code score}, one or one for each channel. Callers do not change them.
   */
  float[] of(ScoreKind score);
}
