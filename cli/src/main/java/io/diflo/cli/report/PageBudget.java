package io.diflo.cli.report;

import io.diflo.model.window.FeatureLayout;
import io.diflo.node.output.GroundPaths;

/**
 * How a page's bounded size is shared out. A few recordings are charted in full, and the rest in
 * outline: their risk and score alone.
 *
 * @param fullRuns how many recordings are charted in full
 * @param points at most so many for each of those, as are {@code horizons}, the {@code bands} on
 *     them, and {@code comparisons}
 * @param outlinePoints at most so many for each of the others
 */
record PageBudget(
    int fullRuns, int points, int horizons, int bands, int comparisons, int outlinePoints) {
  /**
   * How many numbers a page spends on points, on horizons, on bands, and on the points of outlines.
   */
  private static final int POINT_NUMBERS = 600_000;

  private static final int HORIZON_NUMBERS = 250_000;
  private static final int BAND_NUMBERS = 180_000;
  private static final int OUTLINE_NUMBERS = 150_000;

  /** A point's time, score and risk. Each channel adds its least and its greatest value. */
  private static final int NUMBERS_PER_OUTLINE_POINT = 3;

  /** A solve for bands costs about ten verdicts, so these add a third to the time of scoring. */
  private static final int WINDOWS_PER_SOLVE = 30;

  /** So many more on a page, which take little time beside the start of the JVM. */
  private static final int FREE_SOLVES = 120;

  /** A page's solves come last and on one thread, so more cores do not shorten them. */
  private static final int MAX_SOLVES = 500;

  private static final int COMPARISONS = 40;
  private static final int MAX_FULL_RUNS = 20;
  private static final int MIN_POINTS = 600;
  private static final int MIN_HORIZONS = 30;
  private static final int MIN_OUTLINE_POINTS = 10;

  static PageBudget of(FeatureLayout layout, int recordings) {
    int perPosition = GroundPaths.of(layout).isPresent() ? 2 : 0;
    int perPath = perPosition * (1 + layout.windowSpec().leadTicks().size());
    int perBand = 2 * layout.targets() + PathTraces.SAMPLES * perPath;
    int points =
        POINT_NUMBERS / (NUMBERS_PER_OUTLINE_POINT + 2 * layout.channelCount() + perPosition);
    int fullRuns = Math.max(1, Math.min(Math.min(recordings, MAX_FULL_RUNS), points / MIN_POINTS));
    int outlinePoints = OUTLINE_NUMBERS / NUMBERS_PER_OUTLINE_POINT / Math.max(1, recordings);
    return new PageBudget(
        fullRuns,
        points / fullRuns,
        Math.max(MIN_HORIZONS, HORIZON_NUMBERS / (layout.targets() + perPath) / fullRuns),
        Math.min(MAX_SOLVES, BAND_NUMBERS / perBand) / fullRuns,
        COMPARISONS / fullRuns,
        Math.max(MIN_OUTLINE_POINTS, Math.min(MIN_POINTS, outlinePoints)));
  }

  /** How many horizons get bands, in a recording of so many windows. */
  int bandsFor(long windows) {
    return (int) Math.min(bands, FREE_SOLVES / fullRuns + windows / WINDOWS_PER_SOLVE);
  }
}
