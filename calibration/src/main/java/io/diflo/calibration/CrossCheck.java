package io.diflo.calibration;

import java.util.List;

/**
 * What came of judging each calibration run by limits that only the other runs had set.
 *
 * @param runs how many runs, or parts of runs, were judged
 * @param stopped the recording of each that would have been stopped
 * @param outliers how many moments were left out beforehand, each a further false stop
 */
public record CrossCheck(int runs, List<String> stopped, int outliers) {
  private static final int MAX_NAMES = 3;

  public CrossCheck {
    stopped = List.copyOf(stopped);
  }

  /** Each of the {@code statistics} may stop one run in n + 1, and so may each outlier. */
  String guarantee(int statistics) {
    String ofRuns =
        runs >= statistics + outliers
            ? "If only whole runs are, as is usual, at most %d in %d are stopped."
                .formatted(statistics + outliers, runs + 1)
            : "If only whole runs are, as is usual, %d are too few to guarantee anything."
                .formatted(runs);
    return outliers == 0
        ? ofRuns
        : ofRuns + " That counts " + outliers + " outlier(s) as false stops.";
  }

  String estimate() {
    List<String> names = stopped.stream().distinct().toList();
    String first = String.join(", ", names.subList(0, Math.min(MAX_NAMES, names.size())));
    return "Judged by the limits of the others, %d of these %d runs or parts would be stopped%s."
        .formatted(
            stopped.size(),
            runs,
            names.isEmpty()
                ? ""
                : " (" + first + (names.size() > MAX_NAMES ? " and others)" : ")"));
  }
}
