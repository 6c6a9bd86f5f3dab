package io.diflo.model.pipeline;

import io.diflo.calibration.ScoredRun;
import io.diflo.calibration.Scores;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.signal.Series;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.Window;
import io.diflo.msgs.error.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjDoubleConsumer;

/** A run that is scored as it is read, since its residuals would outweigh its samples. */
public record ScoredSeries(Series run, FeatureLayout layout, Forecaster forecaster)
    implements ScoredRun {
  @Override
  public String recording() {
    return run.recording().nameWithoutRange();
  }

  @Override
  public int windows() {
    return NormalRuns.scores(run, layout.windowSpec());
  }

  @Override
  public void forEach(ObjDoubleConsumer<Scores> action) {
    List<Window> batch = new ArrayList<>();
    NormalRuns.forEachWindow(
        run,
        layout,
        window -> {
          batch.add(window);
          if (batch.size() == SolveSession.MAX_BATCH) {
            drain(batch, action);
          }
        });
    drain(batch, action);
  }

  private void drain(List<Window> batch, ObjDoubleConsumer<Scores> action) {
    List<Forecast> forecasts = forecaster.scores(batch.stream().map(Window::condition).toList());
    for (int i = 0; i < batch.size(); i++) {
      if (!forecasts.get(i).isFinite()) {
        throw new BadInputException(recording() + " has values too large to score");
      }
      action.accept(forecasts.get(i), run.secondsAt(batch.get(i).sample()));
    }
    batch.clear();
  }
}
