package io.diflo.model.flow;

import io.diflo.calibration.ScoreKind;
import java.util.Arrays;
import java.util.List;

/**
 * How far each channel is from what was expected of it. Both arrays hold one block of channels for
 * each of {@link #SCORES}.
 *
 * @param values (seen − expected) / deviation
 * @param deviations in the units of the window's features
 */
@SuppressWarnings("ArrayRecordComponent")
public record Residuals(float[] values, float[] deviations) {
  /** The order of the blocks, which stored graphs fix. */
  public static final List<ScoreKind> SCORES =
      List.of(
          ScoreKind.FORECAST,
          ScoreKind.RELATION,
          ScoreKind.LEVEL,
          ScoreKind.ROUGHNESS,
          ScoreKind.CONDITIONAL_ROUGHNESS);

  /** Of a model that gives S_DOT alone. */
  public static final Residuals NONE = new Residuals(new float[0], new float[0]);

  /** The residual of each channel. */
  public float[] of(ScoreKind score) {
    return Arrays.copyOfRange(values, index(score, 0), index(score, channels()));
  }

  public float value(ScoreKind score, int channel) {
    return values[index(score, channel)];
  }

  public float deviation(ScoreKind score, int channel) {
    return deviations[index(score, channel)];
  }

  private int index(ScoreKind score, int channel) {
    return SCORES.indexOf(score) * channels() + channel;
  }

  private int channels() {
    return values.length / SCORES.size();
  }
}
