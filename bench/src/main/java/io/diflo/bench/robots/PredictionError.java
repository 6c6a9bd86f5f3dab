package io.diflo.bench.robots;

import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.horizon.Affine;
import io.diflo.model.horizon.BiasAugmentation;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.horizon.WindowPool;
import io.diflo.model.signal.Series;
import io.diflo.model.trainer.Examples;
import io.diflo.model.window.WindowIndex;
import io.diflo.model.window.WindowSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The squared error over the whole horizon, as a share of hold-last's. Each channel and lead counts
 * alike: it is divided by its mean square in training.
 */
final class PredictionError {
  private static final List<Double> RIDGE_PENALTIES =
      List.of(1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1.0, 1e2, 1e4);
  private static final int MAX_WINDOWS_PER_STRETCH = 2_000;

  private static final int SAMPLE_WINDOWS = 20_000;

  private final SeedSplit split;
  private final WindowPool pool;
  private final Examples.Batch sample;
  private final double[] meanSquares;
  private final List<float[]> conditions = new ArrayList<>();
  private final List<float[]> targets = new ArrayList<>();

  /** Measures on the held-out runs. */
  PredictionError(SeedSplit split, Recipe recipe) {
    this(
        split,
        new WindowPool(split.layout(), recipe, split.folds().all()),
        split.folds().all(),
        split.heldOut());
  }

  private PredictionError(
      SeedSplit split, WindowPool pool, List<Series> training, List<Series> runs) {
    this.split = split;
    this.pool = pool;
    sample = pool.of(training).sample(BiasAugmentation.NONE, split.seed(), SAMPLE_WINDOWS);
    meanSquares = new double[split.layout().targets()];
    for (float[] target : sample.targets()) {
      for (int j = 0; j < target.length; j++) {
        meanSquares[j] += (double) target[j] * target[j] / sample.targets().size();
      }
    }
    runs.stream()
        .flatMap(run -> run.stretches().stream())
        .forEach(samples -> add(new WindowIndex(split.layout(), samples)));
  }

  double of(Forecaster field) {
    // The residuals' features, which the prediction does not read, stay zero.
    List<float[]> whole =
        conditions.stream().map(c -> Arrays.copyOf(c, split.layout().features())).toList();
    return of(field.forecast(whole).stream().map(Forecast::target).toList());
  }

  double ofHoldLast() {
    return ofEach(condition -> new float[meanSquares.length]);
  }

  /** Carries on at the slope between the oldest and the newest sample of the history. */
  double ofConstantVelocity() {
    WindowSpec windowSpec = split.layout().windowSpec();
    int channels = split.layout().channelCount();
    int oldest = windowSpec.averageSeconds().size() * channels;
    int newest = split.layout().fieldFeatures() - channels;
    int span = Math.max(1, windowSpec.lagTicks().get(0));
    return ofEach(
        condition -> {
          float[] target = new float[meanSquares.length];
          for (int j = 0; j < target.length; j++) {
            float change = condition[newest + j % channels] - condition[oldest + j % channels];
            target[j] = change / span * windowSpec.leadTicks().get(j / channels);
          }
          return target;
        });
  }

  /** On the same features, with the penalty that does best on a fold that is left out. */
  double ofRidge() {
    var validation =
        new PredictionError(split, pool, split.folds().without(0), split.folds().folds().get(0));
    return ofRidge(
        RIDGE_PENALTIES.stream()
            .min(Comparator.comparingDouble(validation::ofRidge))
            .orElseThrow());
  }

  private double ofRidge(double penalty) {
    return ofEach(Affine.ridge(sample.conditions(), sample.targets(), penalty)::apply);
  }

  private double ofEach(UnaryOperator<float[]> predictor) {
    return of(conditions.stream().map(predictor).toList());
  }

  private double of(List<float[]> predictions) {
    double error = 0;
    double holdLastError = 0;
    for (int i = 0; i < targets.size(); i++) {
      for (int j = 0; j < meanSquares.length; j++) {
        double weight = meanSquares[j] > 0 ? 1 / meanSquares[j] : 0;
        double actual = targets.get(i)[j];
        double miss = predictions.get(i)[j] - actual;
        error += weight * miss * miss;
        holdLastError += weight * actual * actual;
      }
    }
    return error / holdLastError;
  }

  private void add(WindowIndex stretch) {
    int stride = 1 + stretch.windows() / MAX_WINDOWS_PER_STRETCH;
    for (int i = 0; i < stretch.windows(); i += stride) {
      int tick = stretch.firstTick() + i;
      conditions.add(stretch.condition(tick, tick + 1));
      targets.add(stretch.target(tick));
    }
  }
}
