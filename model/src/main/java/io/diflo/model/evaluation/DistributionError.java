package io.diflo.model.evaluation;

import io.diflo.model.distribution.BandCalibration;
import io.diflo.model.distribution.Distribution;
import io.diflo.model.distribution.FlowSamples;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.signal.Series;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.SpreadWindows;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.hipparchus.special.Erf;

/** How well predicted distributions match what then happened, on the targets that move. */
public final class DistributionError {
  private static final int MAX_WINDOWS = 4_000;

  private final SpreadWindows windows;
  private final double[] covered;
  private final double[] crps;
  private final int[] moving;

  /** Samples {@code field} on windows spread evenly over {@code runs}. */
  public DistributionError(
      FeatureLayout layout, BandCalibration bands, Forecaster field, List<Series> runs) {
    windows = SpreadWindows.of(layout, runs, MAX_WINDOWS);
    covered = new double[layout.targets()];
    crps = new double[layout.targets()];
    FlowSamples.forEach(field, windows.conditions(), (samples, i) -> add(bands.of(samples), i));
    moving =
        IntStream.range(0, layout.targets())
            .filter(j -> windows.targets().stream().anyMatch(t -> t[j] != 0))
            .toArray();
  }

  /** The share of true values that lie in their bands. It is 1 if nothing moves. */
  public double coverage() {
    return meanOverTargets(j -> covered[j] / windows.size());
  }

  /**
   * The samples' continuous ranked probability score, as a share of that of a Gaussian forecast.
   *
   * @param mean of the Gaussian, given a condition
   * @param deviations of the Gaussian, for each target
   */
  public double crpsAgainst(UnaryOperator<float[]> mean, double[] deviations) {
    List<float[]> means = windows.conditions().stream().map(mean).toList();
    return meanOverTargets(
        j ->
            crps[j]
                / windows.size()
                / meanOverWindows(
                    i -> crpsOfGaussian(actual(i, j) - means.get(i)[j], deviations[j])));
  }

  private void add(Distribution predicted, int window) {
    for (int j = 0; j < covered.length; j++) {
      double actual = actual(window, j);
      covered[j] += actual >= predicted.low()[j] && actual <= predicted.high()[j] ? 1 : 0;
      crps[j] += crpsOfSamples(predicted.samples(), j, actual);
    }
  }

  /** E|X − y| − E|X − X′| / 2. */
  private static double crpsOfSamples(List<double[]> samples, int j, double actual) {
    double[] sorted = new double[samples.size()];
    Arrays.setAll(sorted, k -> samples.get(k)[j]);
    Arrays.sort(sorted);
    int n = sorted.length;
    double score = 0;
    for (int k = 0; k < n; k++) {
      score += Math.abs(sorted[k] - actual) / n - (2 * k - n + 1) * sorted[k] / (n * n);
    }
    return score;
  }

  private static double crpsOfGaussian(double error, double deviation) {
    if (deviation == 0) {
      return Math.abs(error);
    }
    double z = error / deviation;
    return error * Erf.erf(z / Math.sqrt(2))
        + deviation * (Math.sqrt(2) * Math.exp(-z * z / 2) - 1) / Math.sqrt(Math.PI);
  }

  private double actual(int window, int target) {
    return windows.targets().get(window)[target];
  }

  private double meanOverTargets(IntToDoubleFunction value) {
    return Arrays.stream(moving).mapToDouble(value).average().orElse(1);
  }

  private double meanOverWindows(IntToDoubleFunction value) {
    return IntStream.range(0, windows.size()).mapToDouble(value).average().orElseThrow();
  }
}
