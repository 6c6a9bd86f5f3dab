package io.diflo.model.pipeline;

import io.diflo.calibration.OutlierSearch;
import io.diflo.model.config.Setup;
import io.diflo.model.residual.LinearForecaster;
import io.diflo.model.signal.Series;
import io.diflo.model.window.FeatureLayout;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the outliers in normal runs before any network is trained on them, by the residuals of
 * linear fits. Those take a second, so it can cut the worst and look again: a large outlier widens
 * every deviation, and hides a smaller one.
 */
final class OutlierScreen {
  private static final int MAX_ROUNDS = 3;

  /** What takes up more of the data than this is the robot's work. */
  private static final double MAX_SHARE = 0.34;

  private OutlierScreen() {}

  /** The outliers of {@code runs}, each of which is judged against all the others. */
  static List<RunOutlier> find(List<Series> runs, Setup setup) {
    List<RunOutlier> outliers = new ArrayList<>();
    List<Series> rest = runs;
    for (int round = 0; round < MAX_ROUNDS; round++) {
      List<RunOutlier> found = findOnce(rest, setup);
      rest =
          rest.stream()
              .map(run -> RunOutlier.cut(run, found))
              .filter(run -> NormalRuns.scores(run, setup.windowSpec()) > 0)
              .toList();
      if (found.isEmpty() || samples(rest) < (1 - MAX_SHARE) * samples(runs)) {
        break;
      }
      outliers.addAll(found);
    }
    return outliers;
  }

  private static List<RunOutlier> findOnce(List<Series> runs, Setup setup) {
    FeatureLayout layout = FeatureLayout.of(setup.inputs(), setup.windowSpec(), runs);
    var linear = new LinearForecaster(NormalRuns.residualRows(runs, layout), layout);
    List<ScoredSeries> scored =
        runs.stream().map(run -> new ScoredSeries(run, layout, linear)).toList();
    return OutlierSearch.in(scored, LinearForecaster.SCORES, setup.windowSpec().rateHz()).stream()
        .map(outlier -> RunOutlier.of(outlier, scored))
        .toList();
  }

  private static long samples(List<Series> runs) {
    return runs.stream().mapToLong(run -> run.samples().size()).sum();
  }
}
