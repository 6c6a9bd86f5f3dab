package io.diflo.model.residual;

import io.diflo.calibration.ScoreKind;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * What was seen of one channel and what was expected, in the channel's units. For a roughness these
 * are the size of its changes from message to message, and otherwise its value.
 *
 * @param deviation one standard deviation of the expectation
 */
public record Evidence(
    ScoreKind score, String channel, double seen, double expected, double deviation) {
  /** Farther than this from the deviation's last digit, a value needs no further digits. */
  private static final int MAX_DIGITS = 6;

  static boolean isOfRoughness(ScoreKind score) {
    return score == ScoreKind.ROUGHNESS || score == ScoreKind.CONDITIONAL_ROUGHNESS;
  }

  /** Such as {@code current1 is 7.2, expected 1.9 ± 0.4 from the other channels}. */
  @Override
  public String toString() {
    String grounds =
        switch (score) {
          case FORECAST -> "from the recent past";
          case RELATION -> "from the other channels";
          case CONDITIONAL_ROUGHNESS -> "for this motion";
          case LEVEL, ROUGHNESS, S_DOT -> "as in training";
        };
    return "%s %s %s, expected %s ± %s %s"
        .formatted(
            channel,
            isOfRoughness(score) ? "shakes by" : "is",
            rounded(seen),
            rounded(expected),
            rounded(deviation),
            grounds);
  }

  /** To the deviation's second digit. */
  private String rounded(double value) {
    if (!(Double.isFinite(value) && deviation > 0 && Double.isFinite(deviation))) {
      return Double.toString(value);
    }
    int places = 1 - (int) Math.floor(Math.log10(deviation));
    BigDecimal exact = BigDecimal.valueOf(value).setScale(places, RoundingMode.HALF_EVEN);
    return exact.precision() > MAX_DIGITS ? Float.toString((float) value) : exact.toPlainString();
  }
}
