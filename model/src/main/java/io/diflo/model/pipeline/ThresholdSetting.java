package io.diflo.model.pipeline;

import io.diflo.calibration.Calibration;
import io.diflo.calibration.Calibrator;
import io.diflo.calibration.ConformalScores;
import io.diflo.calibration.Outlier;
import io.diflo.calibration.TooFewScoresException;
import io.diflo.model.device.Device;
import io.diflo.model.distribution.BandCalibration;
import io.diflo.model.distribution.FlowSamples;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.DataReview;
import io.diflo.model.folder.DataReview.Treatment;
import io.diflo.model.folder.Excerpt;
import io.diflo.model.folder.Thresholds;
import io.diflo.model.folder.TrainedField;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.pipeline.Reviewer.Treated;
import io.diflo.model.signal.Series;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.SpreadWindows;
import io.diflo.model.window.WindowSpec;
import io.diflo.msgs.error.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Sets a field's thresholds from runs that were scored without being trained on, and says what in
 * those runs decided them.
 *
 * @param falseStopsPerHour the rate to promise, or empty for the strictest that the runs support
 */
public record ThresholdSetting(OptionalDouble falseStopsPerHour, Device device) {
  private static final int PROBES = 8;
  private static final int WINDOWS_FOR_BANDS = 3_000;

  /** Every start of the node reads them. So many give a p-value to within 10⁻⁵. */
  private static final int MAX_STORED_SCORES = 100_000;

  /** The slowest statistic still remembers an event for about this long. */
  private static final double AFTERMATH_SECONDS = 8;

  /** The runs as they are, and what was done with their outliers before they were scored. */
  private record Screened(
      List<Series> whole, List<RunOutlier> leftOut, List<Excerpt> declared, Treatment ofOthers) {}

  /** Refuses runs that cannot support the rate, before any time is spent on them. */
  void requireEnough(List<Series> runs, int outliers, Recipe recipe, WindowSpec windowSpec) {
    int[] ticks = runs.stream().mapToInt(run -> NormalRuns.scores(run, windowSpec)).toArray();
    orRefuse(() -> calibrator(recipe, windowSpec).boundFor(ticks, outliers));
  }

  /** The thresholds of a field that was cross-fitted to {@code runs}. */
  public Thresholds of(CrossFitting.Fitted fitted, PreparedRuns runs) {
    return of(
        fitted.field(),
        fitted.heldOut(),
        new Screened(runs.whole(), runs.leftOut(), runs.declaredNormal(), Treatment.TRAINED_ON));
  }

  /** The thresholds that {@code unseen}, filtered runs give for {@code field}. */
  public Thresholds of(TrainedField field, List<Series> unseen) {
    return of(
        field,
        List.of(new HeldOut(unseen, field.graph())),
        new Screened(unseen, List.of(), List.of(), Treatment.LEFT_OUT));
  }

  private Thresholds of(TrainedField field, List<HeldOut> heldOut, Screened screened) {
    FeatureLayout layout = field.layout();
    Optional<BandCalibration> bands = bands(layout, heldOut);
    List<SolveSession> sessions = new ArrayList<>();
    try (SolveSession deployed = new SolveSession(field.graph(), device)) {
      List<ScoredSeries> runs = new ArrayList<>();
      for (HeldOut fold : heldOut) {
        SolveSession session = new SolveSession(fold.graph(), device);
        sessions.add(session);
        fold.runs().forEach(run -> runs.add(new ScoredSeries(run, layout, session)));
      }
      Calibrator calibrator = calibrator(field.provenance().recipe(), layout.windowSpec());
      Predicate<Outlier> isDeclared = o -> RunOutlier.of(o, runs).isWithin(screened.declared);
      List<SDotKeepingRun> keeping = runs.stream().map(SDotKeepingRun::new).toList();
      Calibrator.Result result =
          orRefuse(() -> calibrator.calibrate(keeping, screened.leftOut.size(), isDeclared));
      List<RunOutlier> outliers =
          result.outliers().stream().map(outlier -> RunOutlier.of(outlier, runs)).toList();

      List<ScoredSeries> whole =
          screened.whole.stream().map(run -> new ScoredSeries(run, layout, deployed)).toList();
      Calibration calibration = tolerating(result.calibration(), whole, screened);
      var reviewer = new Reviewer(layout, calibration, whole);
      List<Treated> treated = new ArrayList<>();
      screened.leftOut.forEach(o -> treated.add(new Treated(o, Treatment.LEFT_OUT)));
      for (RunOutlier outlier : outliers) {
        boolean isNormal = outlier.isWithin(screened.declared);
        treated.add(new Treated(outlier, isNormal ? Treatment.DECLARED_NORMAL : screened.ofOthers));
      }
      return new Thresholds(
          calibration,
          runs.stream().map(run -> Excerpt.of(run.run())).toList(),
          probes(runs.get(0).run(), layout, deployed),
          sDots(keeping, outliers),
          new DataReview(reviewer.places(result.setBy()), reviewer.findings(treated)),
          bands);
    } finally {
      sessions.forEach(SolveSession::close);
    }
  }

  /** Each fold has a session of its own here, so that one sampler is loaded at a time. */
  private Optional<BandCalibration> bands(FeatureLayout layout, List<HeldOut> heldOut) {
    List<BandCalibration.Outcome> outcomes = new ArrayList<>();
    for (HeldOut fold : heldOut) {
      var windows = SpreadWindows.of(layout, fold.runs(), WINDOWS_FOR_BANDS / heldOut.size());
      try (SolveSession session = new SolveSession(fold.graph(), device)) {
        FlowSamples.forEach(
            session,
            windows.conditions(),
            (samples, i) ->
                outcomes.add(BandCalibration.Outcome.of(samples, windows.targets().get(i))));
      }
    }
    return BandCalibration.fit(outcomes);
  }

  /** Raises the limits that the deployed model, which has learned them, still passes in these. */
  private static Calibration tolerating(
      Calibration calibration, List<ScoredSeries> whole, Screened screened) {
    Calibration raised = calibration;
    for (ScoredSeries run : whole) {
      List<Excerpt> declared =
          screened.declared.stream().filter(Excerpt.of(run.run())::overlaps).toList();
      if (!declared.isEmpty()) {
        Series kept = RunOutlier.cut(run.run(), screened.leftOut);
        raised =
            raised.tolerating(
                new ScoredSeries(kept, run.layout(), run.forecaster()),
                seconds ->
                    declared.stream()
                        .anyMatch(
                            part ->
                                seconds >= part.fromSeconds()
                                    && seconds <= part.toSeconds() + AFTERMATH_SECONDS));
      }
    }
    return raised;
  }

  /** Ascending. */
  private static double[] sDots(List<SDotKeepingRun> runs, List<RunOutlier> outliers) {
    double[] all =
        runs.stream().flatMapToDouble(run -> Arrays.stream(run.sDotsWithout(outliers))).toArray();
    Arrays.sort(all);
    return ConformalScores.thinned(all, MAX_STORED_SCORES);
  }

  /** Windows spread evenly over {@code run}, with the scores that they get one at a time. */
  private static List<Thresholds.Probe> probes(Series run, FeatureLayout layout, Forecaster field) {
    List<Thresholds.Probe> probes = new ArrayList<>();
    for (float[] condition : NormalRuns.spreadConditions(List.of(run), layout, PROBES)) {
      Forecast known = field.scores(List.of(condition)).get(0);
      probes.add(new Thresholds.Probe(condition, known.score(), known.residuals().values()));
    }
    return probes;
  }

  private Calibrator calibrator(Recipe recipe, WindowSpec windowSpec) {
    return new Calibrator(recipe.scores(), windowSpec.rateHz(), falseStopsPerHour);
  }

  private static <T> T orRefuse(Supplier<T> step) {
    try {
      return step.get();
    } catch (TooFewScoresException e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    }
  }
}
