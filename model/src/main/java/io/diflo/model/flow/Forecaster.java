package io.diflo.model.flow;

import java.util.List;

/** Solves the flow for a batch of conditions. */
@FunctionalInterface
public interface Forecaster {
  /** One forecast for each condition, in order. */
  List<Forecast> forecast(List<float[]> conditions);

  /** The same scores, with no target where leaving it out saves time. */
  default List<Forecast> scores(List<float[]> conditions) {
    return forecast(conditions);
  }

  /** A forecaster that gives only these {@link #scores}, and no samples. */
  default Forecaster withoutPrediction() {
    return conditions -> scores(conditions);
  }

  /** Each condition's {@link SolveGraph#SAMPLES}, in order, or none if the model has no samples. */
  default List<float[]> sample(List<float[]> conditions) {
    return List.of();
  }
}
