package io.diflo.node.monitor;

import io.diflo.model.distribution.BandCalibration;
import io.diflo.model.distribution.Distribution;
import io.diflo.model.distribution.FlowSamples;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.folder.Model;
import io.diflo.model.window.Window;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** One window's distribution, which is solved for once, and only if somebody asks. Thread-safe. */
final class LazyDistribution implements Supplier<Optional<Distribution>> {
  private final Model model;
  private final Forecaster forecaster;
  private final Window window;
  private final float[] predicted;
  private Optional<Distribution> solved = Optional.empty();

  LazyDistribution(Model model, Forecaster forecaster, Window window, float[] predicted) {
    this.model = model;
    this.forecaster = forecaster;
    this.window = window;
    this.predicted = predicted;
  }

  @Override
  public synchronized Optional<Distribution> get() {
    solved = solved.or(() -> model.thresholds().bands().flatMap(this::solve));
    return solved;
  }

  private Optional<Distribution> solve(BandCalibration bands) {
    return forecaster.sample(List.of(window.condition())).stream()
        .findFirst()
        .map(ends -> bands.of(new FlowSamples(predicted, ends)))
        .map(scaled -> scaled.map(target -> model.layout().horizon(window, target)));
  }
}
