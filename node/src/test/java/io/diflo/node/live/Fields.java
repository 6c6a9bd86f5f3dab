package io.diflo.node.live;

import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.node.TrainedRover;

/** Forecasters whose score is known, so that a test need not wait for a fault to show or fade. */
final class Fields {
  static final Forecaster AT_HOME = scoring(0);
  static final Forecaster LOST = scoring(1e30);

  private Fields() {}

  static Forecaster scoring(double score) {
    Forecast forecast = TrainedRover.forecast(score);
    return conditions -> conditions.stream().map(condition -> forecast).toList();
  }
}
