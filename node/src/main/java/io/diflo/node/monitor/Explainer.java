package io.diflo.node.monitor;

import io.diflo.model.flow.Forecaster;
import io.diflo.model.folder.Model;
import io.diflo.model.horizon.Blame;
import io.diflo.model.window.Window;
import java.util.List;
import java.util.Locale;

/** Explains an extrapolation stop to people. No decision depends on it. */
final class Explainer {
  private final Blame blame;

  Explainer(Model model, Forecaster forecaster) {
    blame = new Blame(model.layout(), model.field().gaussian(), forecaster);
  }

  /** The stop's detail. It must be cheap, since the stop waits for it. */
  String detail(double risk) {
    return String.format(Locale.ROOT, "outside what the model knows (risk %.2f)", risk);
  }

  /** The channels to look at, which takes further solves. Empty if those fail. */
  List<String> blame(Window window) {
    try {
      return blame.of(window);
    } catch (RuntimeException stillAStop) {
      return List.of();
    }
  }
}
