package io.diflo.model.pipeline;

import io.diflo.calibration.ScoreKind;
import io.diflo.calibration.ScoredRun;
import io.diflo.calibration.Scores;
import io.diflo.model.signal.Series;
import java.util.List;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.DoubleStream;

/** A run that keeps each window's S_DOT as calibration goes through it, which saves a pass. */
final class SDotKeepingRun implements ScoredRun {
  private final ScoredSeries run;
  private double[] sDots = {};

  SDotKeepingRun(ScoredSeries run) {
    this.run = run;
  }

  @Override
  public String recording() {
    return run.recording();
  }

  @Override
  public int windows() {
    return run.windows();
  }

  @Override
  public void forEach(ObjDoubleConsumer<Scores> action) {
    sDots = sDotsOf(run, action);
  }

  /** After calibration. A cut changes the windows that follow it, so such a run is scored anew. */
  double[] sDotsWithout(List<RunOutlier> outliers) {
    Series rest = RunOutlier.cut(run.run(), outliers);
    var scored = new ScoredSeries(rest, run.layout(), run.forecaster());
    return scored.windows() == sDots.length ? sDots : sDotsOf(scored, (scores, seconds) -> {});
  }

  private static double[] sDotsOf(ScoredSeries run, ObjDoubleConsumer<Scores> action) {
    DoubleStream.Builder sDots = DoubleStream.builder();
    run.forEach(
        (scores, seconds) -> {
          sDots.add(scores.of(ScoreKind.S_DOT)[0]);
          action.accept(scores, seconds);
        });
    return sDots.build().toArray();
  }
}
