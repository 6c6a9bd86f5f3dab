package io.diflo.bench.robots;

import io.diflo.model.horizon.Affine;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The detectors that an engineer could write in an afternoon, on diflo's own features. */
final class Classical {
  private static final double WHITENING_FLOOR = 0.01;
  private static final double RIDGE_PENALTY = 1e-5;
  private static final double MIN_DEVIATION = 1e-4;

  private Classical() {}

  /** Each detector under its name. */
  static Map<String, Detector> fit(Fold fold) {
    List<float[]> training = fold.sample().conditions();
    int channels = fold.layout().channelCount();
    Affine whitening = Affine.whitening(training, WHITENING_FLOOR, 1);
    Map<String, Detector> detectors = new LinkedHashMap<>();
    detectors.put("knn", new NearestNeighbours(training));
    detectors.put("mahalanobis", each(condition -> norm(whitening.apply(condition))));
    detectors.put("range", range(training, channels));
    detectors.put("linear_residual", linearResidual(fold));
    return detectors;
  }

  /** How far out the newest sample lies, where 1 is the edge of a channel's training range. */
  private static Detector range(List<float[]> training, int channels) {
    int newest = training.get(0).length - channels;
    double[] middles =
        IntStream.range(newest, newest + channels)
            .mapToObj(f -> training.stream().mapToDouble(c -> c[f]).summaryStatistics())
            .mapToDouble(seen -> (seen.getMin() + seen.getMax()) / 2)
            .toArray();
    return each(
        condition ->
            IntStream.range(0, channels)
                .mapToDouble(c -> Math.abs(condition[newest + c] - middles[c]))
                .max()
                .orElseThrow());
  }

  /** How far the robot is from where ridge regression put it one horizon point ago. */
  private static Detector linearResidual(Fold fold) {
    int channels = fold.layout().channelCount();
    int lead = fold.layout().windowSpec().leadTicks().get(0);
    List<float[]> training = fold.sample().conditions();
    List<float[]> changes =
        fold.sample().targets().stream().map(t -> Arrays.copyOf(t, channels)).toList();
    Affine ridge = Affine.ridge(training, changes, RIDGE_PENALTY);
    double[] variances = new double[channels];
    Arrays.fill(variances, MIN_DEVIATION * MIN_DEVIATION);
    for (int i = 0; i < training.size(); i++) {
      float[] expected = ridge.apply(training.get(i));
      for (int c = 0; c < channels; c++) {
        variances[c] += Math.pow(changes.get(i)[c] - expected[c], 2) / training.size();
      }
    }
    return conditions -> {
      double[] scores = new double[conditions.size()];
      for (int i = lead; i < scores.length; i++) {
        float[] then = conditions.get(i - lead);
        float[] misses = ridge.apply(then);
        for (int c = 0, f = then.length - channels; c < channels; c++, f++) {
          misses[c] =
              (float) ((conditions.get(i)[f] - then[f] - misses[c]) / Math.sqrt(variances[c]));
        }
        scores[i] = norm(misses);
      }
      return scores;
    };
  }

  private static Detector each(ToDoubleFunction<float[]> score) {
    return conditions -> conditions.stream().mapToDouble(score).toArray();
  }

  private static double norm(float[] vector) {
    double squares = 0;
    for (double value : vector) {
      squares += value * value;
    }
    return Math.sqrt(squares);
  }
}
