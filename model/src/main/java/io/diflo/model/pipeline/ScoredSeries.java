package io.diflo.model.pipeline;

import io.diflo.calibration.ScoredRun;
import io.diflo.calibration.Scores;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.signal.Series;
import io.diflo.model.window.FeatureLayout;
import io.diflo.msgs.error.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A run that is scored as it is read, since its residuals would outweigh its samples. */
public record ScoredSeries(Series run, FeatureLayout layout, Forecaster forecaster)
    implements ScoredRun {
  @Override
  public String recording() {
    return run.recording().name();
  }

  @Override
  public int windows() {
    return NormalRuns.scores(run, layout.windowSpec());
  }

  @Override
  public void forEach(Consumer<Scores> action) {
    List<float[]> batch = new ArrayList<>();
    NormalRuns.forEachCondition(
        run,
        layout,
        condition -> {
          batch.add(condition);
          if (batch.size() == SolveSession.MAX_BATCH) {
            drain(batch, action);
          }
        });
    drain(batch, action);
  }

  private void drain(List<float[]> batch, Consumer<Scores> action) {
    for (Forecast forecast : forecaster.forecast(batch)) {
      if (!forecast.isFinite()) {
        throw new BadInputException(recording() + " has values too large to score");
      }
      action.accept(forecast);
    }
    batch.clear();
  }
}
