package io.diflo.paper.experiment;

import io.diflo.calibration.Auroc;
import io.diflo.calibration.ConformalScores;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The held-out data that a detector is evaluated on.
 *
 * @param calibration valid conditions, which set the conformal threshold
 */
public record TestSet(List<float[]> calibration, List<Pair> valid, List<Invalid> invalid) {
  /**
   * A set of off-manifold conditions.
   *
   * @param suffix is appended to its metrics' names, as in {@code auroc_fashion}
   */
  public record Invalid(String suffix, List<float[]> conditions) {}

  public TestSet against(List<Invalid> others) {
    return new TestSet(calibration, valid, others);
  }

  /** All conditions: for calibration, then valid, then invalid. */
  public List<float[]> conditions() {
    List<float[]> all = new ArrayList<>(calibration);
    valid.forEach(pair -> all.add(pair.condition()));
    invalid.forEach(set -> all.addAll(set.conditions()));
    return all;
  }

  /** Given a row for each of the {@link #conditions}, the rows of the valid conditions. */
  public List<float[]> validAmong(List<float[]> rows) {
    return rows.subList(calibration.size(), calibration.size() + valid.size());
  }

  /** Given a row for each of the {@link #conditions}, the rows of the invalid conditions. */
  public List<float[]> invalidAmong(List<float[]> rows) {
    return rows.subList(calibration.size() + valid.size(), rows.size());
  }

  /** The highest score that is accepted (Eq. 16), given a score for each of the conditions. */
  public double threshold(double[] scores) {
    return new ConformalScores(finite(scores, 0, calibration.size()))
        .threshold(ConformalScores.PER_SAMPLE_ALPHA);
  }

  /**
   * Evaluates one score for each of the conditions: AUROC and the share accepted (the paper's FPR)
   * for each invalid set, and the share of valid conditions accepted.
   */
  public List<Measurement> evaluate(double[] scores) {
    double threshold = threshold(scores);
    double[] ofValid = finite(scores, calibration.size(), valid.size());
    List<Measurement> measurements = new ArrayList<>();
    int next = calibration.size() + valid.size();
    for (Invalid set : invalid) {
      double[] ofInvalid = finite(scores, next, set.conditions().size());
      measurements.add(new Measurement("auroc" + set.suffix(), Auroc.of(ofValid, ofInvalid)));
      measurements.add(new Measurement("fpr" + set.suffix(), accepted(ofInvalid, threshold)));
      next += ofInvalid.length;
    }
    measurements.add(new Measurement("coverage", accepted(ofValid, threshold)));
    return measurements;
  }

  /** Treats the score of a path that overflowed as the highest possible. */
  private static double[] finite(double[] scores, int first, int count) {
    return Arrays.stream(scores, first, first + count)
        .map(score -> Double.isFinite(score) ? score : Double.MAX_VALUE)
        .toArray();
  }

  private static double accepted(double[] scores, double threshold) {
    return (double) Arrays.stream(scores).filter(score -> score <= threshold).count()
        / scores.length;
  }
}
