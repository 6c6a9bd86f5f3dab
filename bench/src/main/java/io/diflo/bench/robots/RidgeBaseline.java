package io.diflo.bench.robots;

import io.diflo.model.algebra.JointMoments;
import io.diflo.model.evaluation.PredictionError;
import io.diflo.model.horizon.Affine;
import io.diflo.model.horizon.BiasAugmentation;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.horizon.WindowPool;
import io.diflo.model.signal.Series;
import io.diflo.model.trainer.Examples;
import io.diflo.model.window.SpreadWindows;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Ridge regression on the field's features, as a baseline for the prediction. */
record RidgeBaseline(SeedSplit split, WindowPool pool) {
  private static final List<Double> PENALTIES =
      List.of(1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1.0, 1e2, 1e4);
  private static final int SAMPLE_WINDOWS = 20_000;

  static RidgeBaseline of(SeedSplit split, Recipe recipe) {
    return new RidgeBaseline(split, new WindowPool(split.layout(), recipe, split.folds().all()));
  }

  /** A forecast from a condition, and the deviation of each target's error on other runs. */
  @SuppressWarnings("ArrayRecordComponent")
  record Gaussian(UnaryOperator<float[]> mean, double[] deviations) {}

  /** Fits it to all folds. A fold that is left out gives the penalty and the deviations. */
  Gaussian fit() {
    var validation = new PredictionError(split.layout(), split.folds().folds().get(0));
    Examples.Batch others = sample(split.folds().without(0));
    double[] errors =
        PENALTIES.stream().mapToDouble(penalty -> validation.of(fit(others, penalty))).toArray();
    int best =
        IntStream.range(0, errors.length)
            .boxed()
            .min(Comparator.comparingDouble(i -> errors[i]))
            .orElseThrow();
    double penalty = PENALTIES.get(best);
    return new Gaussian(
        fit(sample(split.folds().all()), penalty), deviations(fit(others, penalty)));
  }

  private double[] deviations(UnaryOperator<float[]> forecast) {
    var unseen = SpreadWindows.of(split.layout(), split.folds().folds().get(0), SAMPLE_WINDOWS);
    double[] squares = new double[split.layout().targets()];
    for (int i = 0; i < unseen.size(); i++) {
      float[] predicted = forecast.apply(unseen.conditions().get(i));
      float[] actual = unseen.targets().get(i);
      Arrays.setAll(
          squares, j -> squares[j] + Math.pow(predicted[j] - actual[j], 2) / unseen.size());
    }
    return Arrays.stream(squares).map(Math::sqrt).toArray();
  }

  private Examples.Batch sample(List<Series> runs) {
    return pool.of(runs).sample(BiasAugmentation.NONE, split.seed(), SAMPLE_WINDOWS);
  }

  private static UnaryOperator<float[]> fit(Examples.Batch sample, double penalty) {
    Affine ridge = Affine.ridge(JointMoments.of(sample.conditions(), sample.targets()), penalty);
    int features = sample.conditions().get(0).length;
    return condition -> ridge.apply(Arrays.copyOf(condition, features));
  }
}
