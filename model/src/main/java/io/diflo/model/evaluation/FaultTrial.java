package io.diflo.model.evaluation;

import io.diflo.calibration.Calibration;
import io.diflo.calibration.RiskMeter;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.signal.Tick;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.History;
import io.diflo.model.window.TickFilter;
import io.diflo.model.window.Window;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** A stretch of a normal run in which a fault can be tried, after a lead-in that stays healthy. */
final class FaultTrial {
  /** Most faults that are caught at all are caught at once, so the first batch is small. */
  private static final int FIRST_BATCH_TICKS = 16;

  /** A larger batch is hardly faster, and more of it lies past the stop. */
  private static final int MAX_BATCH_TICKS = 64;

  private final Forecaster forecaster;
  private final List<Tick.Sample> samples;

  // As they stand after the lead-in. Each try goes on from copies.
  private final TickFilter ledInFilter;
  private final History ledInHistory;
  private final RiskMeter ledInMeter;

  FaultTrial(
      FeatureLayout layout,
      Calibration calibration,
      Forecaster forecaster,
      List<Tick.Sample> leadIn,
      List<Tick.Sample> samples) {
    this.forecaster = forecaster;
    this.samples = List.copyOf(samples);
    ledInFilter = layout.tickFilter();
    ledInHistory = new History(layout);
    ledInMeter = new RiskMeter(calibration);
    List<float[]> conditions =
        leadIn.stream()
            .flatMap(sample -> ledInHistory.add(ledInFilter.apply(sample)).stream())
            .map(Window::condition)
            .toList();
    forecaster.scores(conditions).forEach(ledInMeter::add);
  }

  List<Tick.Sample> samples() {
    return samples;
  }

  /** The first of these samples, which stand in for its own, at which the robot would stop. */
  OptionalInt firstStop(List<Tick.Sample> tried) {
    var filter = new TickFilter(ledInFilter);
    var history = new History(ledInHistory);
    var meter = new RiskMeter(ledInMeter);
    int next = 0;
    for (int size = FIRST_BATCH_TICKS;
        next < tried.size();
        size = Math.min(2 * size, MAX_BATCH_TICKS)) {
      int end = Math.min(tried.size(), next + size);
      // A frozen channel gives no window, and that is a stop too.
      List<float[]> conditions =
          tried.subList(next, end).stream()
              .map(sample -> history.add(filter.apply(sample)))
              .takeWhile(Optional::isPresent)
              .map(window -> window.orElseThrow().condition())
              .toList();
      for (Forecast forecast : forecaster.scores(conditions)) {
        if (!forecast.isFinite() || meter.add(forecast).filter(r -> r.value() > 1).isPresent()) {
          return OptionalInt.of(next);
        }
        next++;
      }
      if (next < end) {
        return OptionalInt.of(next);
      }
    }
    return OptionalInt.empty();
  }
}
