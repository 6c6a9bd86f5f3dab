package io.diflo.bench.robots;

import io.diflo.calibration.Calibration;
import io.diflo.calibration.Calibrator;
import io.diflo.calibration.ScoreKind;
import io.diflo.model.algebra.JointMoments;
import io.diflo.model.algebra.Moments;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.flow.Residuals;
import io.diflo.model.folder.DataReview;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.Provenance;
import io.diflo.model.folder.Thresholds;
import io.diflo.model.folder.TrainedField;
import io.diflo.model.folder.TrainingData;
import io.diflo.model.horizon.Affine;
import io.diflo.model.pipeline.Folds;
import io.diflo.model.pipeline.NormalRuns;
import io.diflo.model.pipeline.ScoredSeries;
import io.diflo.model.signal.Series;
import io.diflo.model.window.FeatureLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The detectors that an engineer could write in an afternoon, on diflo's own features. Each gives
 * one score, which is cross-fitted, smoothed and calibrated as S_DOT is.
 */
enum Classical {
  KNN,
  MAHALANOBIS,
  RANGE,
  LINEAR_RESIDUAL;

  private static final int SAMPLE_WINDOWS = 20_000;
  private static final double WHITENING_FLOOR = 0.01;
  private static final double RIDGE_PENALTY = 1e-5;
  private static final double MIN_DEVIATION = 1e-4;

  /** The linear residual predicts from this many of the oldest lags. */
  private static final int OLD_LAGS = 2;

  String method() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * A replay needs a model to carry the layout and the thresholds, so this borrows {@code diflo}'s.
   */
  Detector detector(SeedSplit split, Model diflo) {
    FeatureLayout layout = split.layout();
    List<ScoredSeries> heldOut = new ArrayList<>();
    for (int fold = 0; fold < Folds.COUNT; fold++) {
      Forecaster others = fit(split.folds().without(fold), layout);
      split
          .folds()
          .folds()
          .get(fold)
          .forEach(run -> heldOut.add(new ScoredSeries(run, layout, others)));
    }
    Calibration calibration =
        new Calibrator(
                Set.of(ScoreKind.S_DOT), layout.windowSpec().rateHz(), OptionalDouble.empty())
            .calibrate(heldOut);
    TrainedField field = diflo.field();
    var recipe = field.provenance().recipe().withResiduals(Optional.empty());
    var provenance =
        new Provenance(recipe, split.seed(), List.of(), List.of(), List.of(), TrainingData.UNKNOWN);
    return new Detector(
        new Model(
            method(),
            new TrainedField(layout, field.gaussian(), provenance, field.graph()),
            new Thresholds(
                calibration,
                List.of(),
                List.of(),
                new double[0],
                DataReview.NONE,
                Optional.empty())),
        fit(split.folds().all(), layout));
  }

  private Forecaster fit(List<Series> runs, FeatureLayout layout) {
    List<float[]> conditions = NormalRuns.spreadConditions(runs, layout, SAMPLE_WINDOWS);
    List<float[]> fieldParts = conditions.stream().map(c -> fieldPart(c, layout)).toList();
    ToDoubleFunction<float[]> score =
        switch (this) {
          case KNN -> new NearestNeighbours(fieldParts)::meanDistance;
          case MAHALANOBIS -> mahalanobis(fieldParts, layout);
          case RANGE -> range(fieldParts, layout.channelCount());
          case LINEAR_RESIDUAL -> linearResidual(conditions, layout);
        };
    float[] noChange = new float[layout.targets()];
    return batch ->
        batch.stream()
            .map(c -> new Forecast(noChange, score.applyAsDouble(c), Residuals.NONE))
            .toList();
  }

  private static ToDoubleFunction<float[]> mahalanobis(
      List<float[]> training, FeatureLayout layout) {
    Affine whitening = Affine.whitening(Moments.of(training), WHITENING_FLOOR, 1);
    return condition -> norm(whitening.apply(fieldPart(condition, layout)));
  }

  /** How far out the newest sample lies, where 1 is the edge of a channel's training range. */
  private static ToDoubleFunction<float[]> range(List<float[]> training, int channels) {
    int newest = training.get(0).length - channels;
    double[] middles =
        IntStream.range(newest, newest + channels)
            .mapToObj(f -> training.stream().mapToDouble(c -> c[f]).summaryStatistics())
            .mapToDouble(seen -> (seen.getMin() + seen.getMax()) / 2)
            .toArray();
    return condition ->
        IntStream.range(0, channels)
            .mapToDouble(c -> Math.abs(condition[newest + c] - middles[c]))
            .max()
            .orElseThrow();
  }

  /** How far the robot is from where ridge regression put it a few ticks ago. */
  private static ToDoubleFunction<float[]> linearResidual(
      List<float[]> training, FeatureLayout layout) {
    int channels = layout.channelCount();
    int now = layout.fieldFeatures();
    int end = layout.features() - channels;
    List<float[]> past =
        training.stream().map(c -> Arrays.copyOfRange(c, end - OLD_LAGS * channels, end)).toList();
    List<float[]> present =
        training.stream().map(c -> Arrays.copyOfRange(c, now, now + channels)).toList();
    Affine ridge = Affine.ridge(JointMoments.of(past, present), RIDGE_PENALTY);
    double[] variances = new double[channels];
    Arrays.fill(variances, MIN_DEVIATION * MIN_DEVIATION);
    for (int i = 0; i < training.size(); i++) {
      float[] expected = ridge.apply(past.get(i));
      for (int c = 0; c < channels; c++) {
        variances[c] += Math.pow(present.get(i)[c] - expected[c], 2) / training.size();
      }
    }
    return condition -> {
      float[] misses = ridge.apply(Arrays.copyOfRange(condition, end - OLD_LAGS * channels, end));
      for (int c = 0; c < channels; c++) {
        misses[c] = (float) ((condition[now + c] - misses[c]) / Math.sqrt(variances[c]));
      }
      return norm(misses);
    };
  }

  private static float[] fieldPart(float[] condition, FeatureLayout layout) {
    return Arrays.copyOf(condition, layout.fieldFeatures());
  }

  private static double norm(float[] vector) {
    double squares = 0;
    for (double value : vector) {
      squares += value * value;
    }
    return Math.sqrt(squares);
  }
}
