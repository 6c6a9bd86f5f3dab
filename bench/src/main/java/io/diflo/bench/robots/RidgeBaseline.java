package io.diflo.bench.robots;

import io.diflo.model.evaluation.PredictionError;
import io.diflo.model.horizon.Affine;
import io.diflo.model.horizon.BiasAugmentation;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.horizon.WindowPool;
import io.diflo.model.signal.Series;
import io.diflo.model.trainer.Examples;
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

  /** Fits it to all folds, with the penalty that does best on one that is left out. */
  UnaryOperator<float[]> fit() {
    var validation = new PredictionError(split.layout(), split.folds().folds().get(0));
    Examples.Batch others = sample(split.folds().without(0));
    double[] errors =
        PENALTIES.stream().mapToDouble(penalty -> validation.of(fit(others, penalty))).toArray();
    int best =
        IntStream.range(0, errors.length)
            .boxed()
            .min(Comparator.comparingDouble(i -> errors[i]))
            .orElseThrow();
    return fit(sample(split.folds().all()), PENALTIES.get(best));
  }

  private Examples.Batch sample(List<Series> runs) {
    return pool.of(runs).sample(BiasAugmentation.NONE, split.seed(), SAMPLE_WINDOWS);
  }

  private static UnaryOperator<float[]> fit(Examples.Batch sample, double penalty) {
    return Affine.ridge(sample.conditions(), sample.targets(), penalty)::apply;
  }
}
