package io.diflo.model.pipeline;

import io.diflo.model.config.Setup;
import io.diflo.model.folder.Excerpt;
import io.diflo.model.signal.Series;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.WindowSpec;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Normal runs that are ready to train on: screened, scaled, filtered and in folds.
 *
 * @param whole the runs as the monitor would see them, outliers included
 * @param leftOut the outliers that neither the layout nor the folds have seen
 * @param declaredNormal the stretches whose outliers stay in
 */
public record PreparedRuns(
    FeatureLayout layout,
    Folds folds,
    List<Series> whole,
    List<RunOutlier> leftOut,
    List<Excerpt> declaredNormal) {

  /**
   * Prepares {@code read}, which is all or some of the requested recordings, resampled.
   *
   * @throws BadInputException if too little is left to train on
   */
  public static PreparedRuns of(TrainingRequest request, List<Series> read) {
    WindowSpec spec = request.setup().windowSpec();
    // What is new in an added run is in no other, so its thirds must vouch for each other.
    Predicate<Series> isAdded = run -> request.added().contains(run.recording());
    List<Series> parts =
        read.stream()
            .flatMap(run -> isAdded.test(run) ? Folds.thirdsOf(run, spec).stream() : Stream.of(run))
            .filter(part -> NormalRuns.scores(part, spec) > 0)
            .toList();
    List<RunOutlier> found =
        OutlierScreen.find(parts, request.setup()).stream()
            .filter(outlier -> !outlier.isWithin(request.declaredNormal()))
            .toList();
    List<RunOutlier> leftOut =
        found.isEmpty()
            ? found
            : sparingTheOnlyHalts(
                sparingRareControls(found, read, request.setup()), read, request.setup());
    var layout = FeatureLayout.of(request.setup().inputs(), spec, cut(read, leftOut, spec));
    List<Series> whole = read.stream().map(run -> NormalRuns.filtered(run, layout)).toList();
    Folds folds = Folds.of(cut(whole, leftOut, spec), spec, isAdded);
    return new PreparedRuns(layout, folds, whole, leftOut, request.declaredNormal());
  }

  private static List<RunOutlier> sparingRareControls(
      List<RunOutlier> found, List<Series> runs, Setup setup) {
    List<Series> rest = cut(runs, found, setup.windowSpec());
    return found.stream()
        .filter(
            outlier ->
                !RareControls.areIn(
                    runs.stream().map(outlier::partOf).toList(), rest, setup.inputs().channels()))
        .toList();
  }

  /** However rare a halt is in the runs, a robot that has been stopped must not look novel. */
  private static List<RunOutlier> sparingTheOnlyHalts(
      List<RunOutlier> found, List<Series> runs, Setup setup) {
    WindowSpec spec = setup.windowSpec();
    var layout = FeatureLayout.of(setup.inputs(), spec, runs);
    if (!Standstill.isMissingFrom(cut(runs, found, spec), layout)) {
      return found;
    }
    return found.stream()
        .filter(
            outlier ->
                Standstill.isMissingFrom(runs.stream().map(outlier::partOf).toList(), layout))
        .toList();
  }

  private static List<Series> cut(List<Series> runs, List<RunOutlier> outliers, WindowSpec spec) {
    return runs.stream()
        .map(run -> RunOutlier.cut(run, outliers))
        .filter(run -> NormalRuns.windows(run, spec) > 0)
        .toList();
  }
}
