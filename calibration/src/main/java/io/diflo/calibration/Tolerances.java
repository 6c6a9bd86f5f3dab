package io.diflo.calibration;

import io.diflo.calibration.Statistic.Pooling;
import io.diflo.calibration.Statistic.Smoothing;

/**
 * What is known of a kind of statistic before any run is seen. The values were chosen on the
 * benchmark's tuning runs, and are the same for every robot.
 *
 * @param leastPeak less than this is no sign of a fault, however quiet the normal runs were
 * @param leastMargin by which its limit lies above the conformal threshold, with many recordings
 * @param outlierFactor a peak that is this many times those of the other runs is an outlier
 */
record Tolerances(double leastPeak, double leastMargin, double outlierFactor) {
  /** It grows about as the square of a distance, and has no natural unit. */
  private static final Tolerances S_DOT =
      new Tolerances(Float.MIN_NORMAL, /* leastMargin= */ 1.65, /* outlierFactor= */ 10);

  /** Noise alone reaches 3 deviations, and a rare manoeuvre up to 5 times the usual peak. */
  private static final Tolerances IMPACT =
      new Tolerances(/* leastPeak= */ 3, /* leastMargin= */ 1.1, /* outlierFactor= */ 6);

  /** A rare manoeuvre strains a fit far more than it widens a channel's range. */
  private static final Tolerances RANGE =
      new Tolerances(IMPACT.leastPeak, IMPACT.leastMargin, /* outlierFactor= */ 2.5);

  private static final Tolerances AVERAGE =
      new Tolerances(/* leastPeak= */ 0.5, /* leastMargin= */ 1.2, /* outlierFactor= */ 4);

  /** Averaging over channels cancels noise, but not what differs from one day to the next. */
  private static final double LEAST_POOLED_PEAK = 0.25;

  /** The relations' mean misfit follows the day's sensor biases, and a run shows just one day. */
  private static final double POOLED_RELATION_MARGIN = 1.35;

  /** The log of the further margin for a single recording, which shows nothing of other days. */
  private static final double FEW_RECORDINGS_LOG_MARGIN = 0.4;

  /** With this many recordings half of that is left, and with twice as many hardly any. */
  private static final double FEW_RECORDINGS = 5;

  static Tolerances of(Statistic statistic) {
    if (statistic.score() == ScoreKind.S_DOT) {
      return S_DOT;
    }
    if (statistic.smoothing() == Smoothing.MEAN) {
      return statistic.score() == ScoreKind.LEVEL ? RANGE : IMPACT;
    }
    if (statistic.pooling() == Pooling.EACH_CHANNEL) {
      return AVERAGE;
    }
    double margin =
        statistic.score() == ScoreKind.RELATION ? POOLED_RELATION_MARGIN : AVERAGE.leastMargin;
    return new Tolerances(LEAST_POOLED_PEAK, margin, AVERAGE.outlierFactor);
  }

  double floored(double peak) {
    return Math.max(peak, leastPeak);
  }

  /** The factor between the conformal threshold and the limit. */
  double margin(long recordings) {
    return leastMargin
        * Math.exp(FEW_RECORDINGS_LOG_MARGIN / (1 + Math.pow(recordings / FEW_RECORDINGS, 4)));
  }
}
