package io.diflo.paper.experiment;

import io.diflo.calibration.Auroc;
import io.diflo.calibration.ConformalScores;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The held-out data that a detector is graded on.
 *
 * @param calibration valid conditions, which set the conformal threshold
 */
public record Exam(List<float[]> calibration, List<Pair> valid, List<Invalid> invalid) {
  /**
   * A set of off-manifold conditions.
   *
   * @param suffix sets its metrics apart from the other sets', as in {@code auroc_fashion}
   */
  public record Invalid(String suffix, List<float[]> conditions) {}

  public Exam against(List<Invalid> others) {
    return new Exam(calibration, valid, others);
  }

  /** All conditions: for calibration, then valid, then invalid. */
  public List<float[]> conditions() {
    List<float[]> all = new ArrayList<>(calibration);
    valid.forEach(pair -> all.add(pair.condition()));
    invalid.forEach(set -> all.addAll(set.conditions()));
    return all;
  }

  /** Of one row for each of the {@link #conditions}, those of the valid ones. */
  public List<float[]> validAmong(List<float[]> rows) {
    return rows.subList(calibration.size(), calibration.size() + valid.size());
  }

  /** Likewise, those of the invalid ones. */
  public List<float[]> invalidAmong(List<float[]> rows) {
    return rows.subList(calibration.size() + valid.size(), rows.size());
  }

  /** The highest score that is accepted (Eq. 16), given a score for each of the conditions. */
  public double threshold(double[] scores) {
    return new ConformalScores(finite(scores, 0, calibration.size()))
        .threshold(ConformalScores.PER_SAMPLE_ALPHA);
  }

  /**
   * Grades one score for each of the conditions: AUROC and the share accepted (the paper's FPR) for
   * each invalid set, and the share of valid conditions accepted.
   */
  public List<Reading> grade(double[] scores) {
    double threshold = threshold(scores);
    double[] ofValid = finite(scores, calibration.size(), valid.size());
    List<Reading> readings = new ArrayList<>();
    int next = calibration.size() + valid.size();
    for (Invalid set : invalid) {
      double[] ofInvalid = finite(scores, next, set.conditions().size());
      readings.add(new Reading("auroc" + set.suffix(), Auroc.of(ofValid, ofInvalid)));
      readings.add(new Reading("fpr" + set.suffix(), accepted(ofInvalid, threshold)));
      next += ofInvalid.length;
    }
    readings.add(new Reading("coverage", accepted(ofValid, threshold)));
    return readings;
  }

  /** A path that overflows has diverged as far as any can. */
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
