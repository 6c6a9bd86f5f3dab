package io.diflo.node.monitor;

import io.diflo.calibration.Risk;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.folder.Model;
import io.diflo.model.horizon.Blame;
import io.diflo.model.residual.Evidence;
import io.diflo.model.residual.Expectations;
import io.diflo.model.residual.RecentResiduals;
import io.diflo.model.window.Window;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/** Explains an extrapolation stop to people. No decision depends on it. */
final class Explainer {
  private final Optional<RecentResiduals> residuals;
  private final Blame blame;

  Explainer(Model model, Forecaster forecaster) {
    residuals =
        model
            .field()
            .provenance()
            .recipe()
            .residuals()
            .map(r -> new RecentResiduals(model.layout()));
    blame = new Blame(model.layout(), model.field().gaussian(), forecaster);
  }

  void add(Window window, Forecast forecast) {
    residuals.ifPresent(recent -> recent.add(window, forecast.residuals()));
  }

  /** What was expected of the last window. */
  Optional<Expectations> expectations() {
    return residuals.map(RecentResiduals::newest);
  }

  Optional<Evidence> evidence(Risk risk) {
    return residuals.map(recent -> recent.evidence(risk));
  }

  /** The detail of a stop at the last window. It must be cheap, since the stop waits for it. */
  String detail(Risk risk) {
    return String.format(Locale.ROOT, "outside what the model knows (risk %.2f)", risk.value())
        + evidence(risk).map(found -> ": " + found).orElse("");
  }

  /**
   * The channels to look at for a stop at the last window. Without residuals that takes further
   * solves, which wait until the result is asked for, and give no channels if they fail.
   */
  Supplier<List<String>> blame(Risk risk, Window last) {
    if (residuals.isPresent()) {
      List<String> suspects = residuals.get().suspects(risk);
      return () -> suspects;
    }
    return () -> {
      try {
        return blame.of(last);
      } catch (RuntimeException stillAStop) {
        return List.of();
      }
    };
  }
}
