package io.diflo.model.evaluation;

import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.signal.Series;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.SpreadWindows;
import io.diflo.model.window.WindowSpec;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The squared error of predictions on some runs, over the whole horizon, as a share of hold-last's.
 * It is the mean of that share over the channels and leads that move, so each counts alike.
 */
public final class PredictionError {
  private static final int MAX_WINDOWS = 20_000;

  private final FeatureLayout layout;
  private final List<float[]> conditions;
  private final List<float[]> targets;

  /** Measures on windows spread evenly over {@code runs}. */
  public PredictionError(FeatureLayout layout, List<Series> runs) {
    this.layout = layout;
    var windows = SpreadWindows.of(layout, runs, MAX_WINDOWS);
    conditions = windows.conditions();
    targets = windows.targets();
  }

  public double ofModel(Forecaster field) {
    return share(field.forecast(conditions).stream().map(Forecast::target).toList());
  }

  public double ofHoldLast() {
    return of(condition -> new float[layout.targets()]);
  }

  /** Carries on at the slope between the oldest and the newest sample of the history. */
  public double ofConstantVelocity() {
    WindowSpec spec = layout.windowSpec();
    int[] predicted = layout.predictedIndices();
    int oldest = spec.averageSeconds().size() * layout.channelCount();
    int newest = layout.fieldFeatures() - layout.channelCount();
    int span = Math.max(1, spec.lagTicks().get(0));
    return of(
        condition -> {
          float[] target = new float[layout.targets()];
          for (int j = 0; j < target.length; j++) {
            int channel = predicted[j % predicted.length];
            float change = condition[newest + channel] - condition[oldest + channel];
            target[j] = change / span * spec.leadTicks().get(j / predicted.length);
          }
          return target;
        });
  }

  /** Of any map from a condition to a target. It is 1 if nothing moves in the runs. */
  public double of(UnaryOperator<float[]> predictor) {
    return share(conditions.stream().map(predictor).toList());
  }

  private double share(List<float[]> predictions) {
    double[] errors = new double[layout.targets()];
    double[] holdLastErrors = new double[errors.length];
    for (int i = 0; i < targets.size(); i++) {
      for (int j = 0; j < errors.length; j++) {
        double actual = targets.get(i)[j];
        errors[j] += Math.pow(predictions.get(i)[j] - actual, 2);
        holdLastErrors[j] += actual * actual;
      }
    }
    return IntStream.range(0, errors.length)
        .filter(j -> holdLastErrors[j] > 0)
        .mapToDouble(j -> errors[j] / holdLastErrors[j])
        .average()
        .orElse(1);
  }
}
