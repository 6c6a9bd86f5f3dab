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
  private final List<Distribution> distributions;
  private final int[] moving;

  /** Samples {@code field} on windows spread evenly over {@code runs}. */
  public DistributionError(
      FeatureLayout layout, BandCalibration bands, Forecaster field, List<Series> runs) {
    windows = SpreadWindows.of(layout, runs, MAX_WINDOWS);
    distributions = FlowSamples.of(field, windows.conditions()).stream().map(bands::of).toList();
    moving =
        IntStream.range(0, layout.targets())
            .filter(j -> windows.targets().stream().anyMatch(t -> t[j] != 0))
            .toArray();
  }

  /** The share of true values that lie in their bands. It is 1 if nothing moves. */
  public double coverage() {
    return meanOverTargets(
        j ->
            meanOverWindows(
                i ->
                    actual(i, j) >= distributions.get(i).low()[j]
                            && actual(i, j) <= distributions.get(i).high()[j]
                        ? 1
                        : 0));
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
            meanOverWindows(i -> crpsOfSamples(distributions.get(i).samples(), j, actual(i, j)))
                / meanOverWindows(
                    i -> crpsOfGaussian(actual(i, j) - means.get(i)[j], deviations[j])));
  }

  /** E|X − y| − E|X − X′| / 2. */
  private static double crpsOfSamples(List<double[]> samples, int j, double actual) {
    double[] sorted = samples.stream().mapToDouble(sample -> sample[j]).sorted().toArray();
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
