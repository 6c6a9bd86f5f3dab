package io.diflo.cli.report;

import io.diflo.model.window.FeatureLayout;

/**
 * How a page's bounded size is shared out. A few recordings are charted in full, and the rest in
 * outline: their risk and score alone.
 *
 * @param fullRuns how many recordings are charted in full
 * @param points at most so many for each of those, as are {@code horizons} and {@code comparisons}
 * @param outlinePoints at most so many for each of the others
 */
record PageBudget(int fullRuns, int points, int horizons, int comparisons, int outlinePoints) {
  /** How many numbers a page spends on points, on horizons, and on the points of outlines. */
  private static final int POINT_NUMBERS = 600_000;

  private static final int HORIZON_NUMBERS = 250_000;
  private static final int OUTLINE_NUMBERS = 150_000;

  /** A point's time, score and risk. Each channel adds its least and its greatest value. */
  private static final int NUMBERS_PER_OUTLINE_POINT = 3;

  private static final int COMPARISONS = 40;
  private static final int MAX_FULL_RUNS = 20;
  private static final int MIN_POINTS = 600;
  private static final int MIN_HORIZONS = 30;
  private static final int MIN_OUTLINE_POINTS = 10;

  static PageBudget of(FeatureLayout layout, int recordings) {
    int points = POINT_NUMBERS / (NUMBERS_PER_OUTLINE_POINT + 2 * layout.channelCount());
    int fullRuns = Math.max(1, Math.min(Math.min(recordings, MAX_FULL_RUNS), points / MIN_POINTS));
    int outlinePoints = OUTLINE_NUMBERS / NUMBERS_PER_OUTLINE_POINT / Math.max(1, recordings);
    return new PageBudget(
        fullRuns,
        points / fullRuns,
        Math.max(MIN_HORIZONS, HORIZON_NUMBERS / layout.targets() / fullRuns),
        COMPARISONS / fullRuns,
        Math.max(MIN_OUTLINE_POINTS, Math.min(MIN_POINTS, outlinePoints)));
  }
}
