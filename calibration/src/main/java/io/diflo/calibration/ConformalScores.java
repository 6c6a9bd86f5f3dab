package io.diflo.calibration;

import java.util.Arrays;
import java.util.stream.LongStream;

/** The scores of held-out normal data, and what split conformal prediction makes of them. */
public final class ConformalScores {
  /** The paper's α. */
  public static final double PER_SAMPLE_ALPHA = 0.05;

  /** Lets α = 1/(n + 1) mean just that, although a double cannot hold it. */
  private static final double ROUNDING = 1e-9;

  private final double[] sorted;

  public ConformalScores(double[] scores) {
    if (!Arrays.stream(scores).allMatch(Double::isFinite)) {
      throw new IllegalArgumentException("calibration scores must be finite");
    }
    sorted = Arrays.stream(scores).sorted().toArray();
  }

  /**
   * At most {@code most} of these ascending scores, at evenly spaced ranks. Each is the highest of
   * those that it stands for, so that p-values err upwards.
   */
  public static double[] thinned(double[] ascending, int most) {
    int count = Math.min(most, ascending.length);
    return LongStream.rangeClosed(1, count)
        .mapToDouble(i -> ascending[(int) ((i * ascending.length - 1) / count)])
        .toArray();
  }

  /** The fewest scores that support {@code alpha}: ⌈1/α − 1⌉. */
  public static long fewestFor(double alpha) {
    return (long) Math.ceil(1 / alpha - 1 - ROUNDING);
  }

  /**
   * The score of rank ⌈(n + 1)(1 − α)⌉ (Eq. 16). A new score, exchangeable with these, exceeds it
   * with probability at most α.
   *
   * @param alpha in (0, 1)
   * @throws TooFewScoresException if n &lt; 1/α − 1, where no finite threshold keeps that promise
   */
  public double threshold(double alpha) {
    if (!(alpha > 0 && alpha < 1)) {
      throw new IllegalArgumentException("alpha must lie between 0 and 1, not " + alpha);
    }
    int rank = (int) Math.ceil((sorted.length + 1) * (1 - alpha) - ROUNDING);
    if (rank > sorted.length) {
      throw new TooFewScoresException(
          "alpha = %s needs at least %d calibration scores, and there are %d"
              .formatted(alpha, fewestFor(alpha), sorted.length));
    }
    return sorted[rank - 1];
  }

  /** The share of scores, the new one included, that are at least {@code score}. */
  public double pValue(double score) {
    int below = 0;
    int end = sorted.length;
    while (below < end) {
      int middle = (below + end) >>> 1;
      if (sorted[middle] >= score) {
        end = middle;
      } else {
        below = middle + 1;
      }
    }
    return (sorted.length - below + 1.0) / (sorted.length + 1);
  }
}
