package io.diflo.calibration;

import java.util.Arrays;

/**
 * The median of the last few scores. It starts full of zeros, so from the start as later it passes
 * a level only when most of a whole span has.
 */
final class RunningMedian {
  private final double[] byAge;
  private final double[] sorted;
  private int oldest;

  /** An odd span makes the median one of the scores. */
  RunningMedian(int span) {
    byAge = new double[span];
    sorted = new double[span];
  }

  RunningMedian copy() {
    var copy = new RunningMedian(byAge.length);
    System.arraycopy(byAge, 0, copy.byAge, 0, byAge.length);
    System.arraycopy(sorted, 0, copy.sorted, 0, sorted.length);
    copy.oldest = oldest;
    return copy;
  }

  double add(double score) {
    int hole = Arrays.binarySearch(sorted, byAge[oldest]);
    for (; hole > 0 && sorted[hole - 1] > score; hole--) {
      sorted[hole] = sorted[hole - 1];
    }
    for (; hole < sorted.length - 1 && sorted[hole + 1] < score; hole++) {
      sorted[hole] = sorted[hole + 1];
    }
    sorted[hole] = score;
    byAge[oldest] = score;
    oldest = (oldest + 1) % byAge.length;
    return sorted[sorted.length / 2];
  }
}
