package io.diflo.node.live;

import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Gives the scores alone while nobody wants the prediction, so that the verdict comes sooner. */
record PredictionOnDemand(Forecaster model, BooleanSupplier isWanted) implements Forecaster {
  /** Loads every call now, so that none holds up a verdict when its first subscriber comes. */
  void warmUp(int features) {
    List<float[]> blank = List.of(new float[features]);
    model.scores(blank);
    model.forecast(blank);
    model.sample(blank);
  }

  @Override
  public List<Forecast> forecast(List<float[]> conditions) {
    return isWanted.getAsBoolean() ? model.forecast(conditions) : model.scores(conditions);
  }

  @Override
  public List<float[]> sample(List<float[]> conditions) {
    return model.sample(conditions);
  }
}
