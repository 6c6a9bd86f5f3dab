package io.diflo.paper.experiment;

import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/** Measures the quality of predictions. */
@FunctionalInterface
public interface PredictionMetrics {
  /** {@code predictions} has one for each of the {@code truths}. */
  List<Measurement> of(List<float[]> predictions, List<Pair> truths);

  /** The mean squared error of one prediction. */
  static double squaredError(float[] prediction, float[] target) {
    double sum = 0;
    for (int i = 0; i < target.length; i++) {
      double error = prediction[i] - target[i];
      sum += error * error;
    }
    return sum / target.length;
  }

  /** The mean of {@code measure} over all predictions and their targets. */
  static double mean(
      List<float[]> predictions, List<Pair> truths, ToDoubleBiFunction<float[], float[]> measure) {
    return IntStream.range(0, truths.size())
        .mapToDouble(i -> measure.applyAsDouble(predictions.get(i), truths.get(i).target()))
        .average()
        .orElseThrow();
  }
}
