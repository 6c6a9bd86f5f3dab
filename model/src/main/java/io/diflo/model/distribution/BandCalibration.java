package io.diflo.model.distribution;

import io.diflo.calibration.ConformalScores;
import io.diflo.model.flow.SolveGraph;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Turns the flow's samples into a calibrated {@link Distribution}.
 *
 * <p>Each target's error is divided by a spread that follows the situation, and its band is the
 * split-conformal interval of that ratio on held-out runs. The samples take that ratio's quantiles,
 * in the order of the flow's own (ensemble copula coupling), so each is still one coherent future.
 */
public record BandCalibration(List<Target> targets) {
  /** The flow's samples widen too little in a manoeuvre, so the predicted change has a say too. */
  private static final double SHARE_OF_CHANGE = 0.25;

  /** Far off the training data a path may end anywhere. */
  private static final double MOST_SPREAD = 10;

  private static final double TAIL = (1 - Distribution.COVERAGE) / 2;

  public BandCalibration {
    targets = List.copyOf(targets);
  }

  /**
   * One channel at one point of the horizon. Errors are in units of the spread, which is about 1.
   *
   * @param usualDeviation of the flow's samples, on average
   * @param usualChange the mean size of the predicted change
   * @param quantiles of the error, evenly spaced, one for each sample
   */
  public record Target(
      double usualDeviation, double usualChange, double low, double high, List<Double> quantiles) {}

  /** What was predicted for one window, the deviation of the flow's samples, and what came. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Outcome(float[] predicted, float[] deviations, float[] actual) {
    public static Outcome of(FlowSamples window, float[] actual) {
      float[] deviations = new float[actual.length];
      for (int j = 0; j < deviations.length; j++) {
        deviations[j] = (float) window.deviation(j);
      }
      return new Outcome(window.predicted(), deviations, actual);
    }
  }

  /** Calibrates on windows that the field has not been trained on, unless there are too few. */
  public static Optional<BandCalibration> fit(List<Outcome> windows) {
    if (windows.size() < ConformalScores.fewestFor(TAIL)) {
      return Optional.empty();
    }
    return Optional.of(
        new BandCalibration(
            IntStream.range(0, windows.get(0).actual.length)
                .mapToObj(j -> fit(windows, j))
                .toList()));
  }

  /** The distribution of one window's target. */
  public Distribution of(FlowSamples window) {
    double[] low = new double[targets.size()];
    double[] high = new double[low.length];
    double[][] samples = new double[window.count()][low.length];
    for (int j = 0; j < low.length; j++) {
      Target target = targets.get(j);
      double predicted = window.predicted()[j];
      double spread =
          spread(window.deviation(j), predicted, target.usualDeviation, target.usualChange);
      low[j] = predicted + spread * target.low;
      high[j] = predicted + spread * target.high;
      int[] ranks = window.ranks(j);
      for (int k = 0; k < samples.length; k++) {
        samples[k][j] = predicted + spread * target.quantiles.get(ranks[k]);
      }
    }
    return new Distribution(low, high, List.of(samples));
  }

  private static Target fit(List<Outcome> windows, int j) {
    double deviation = windows.stream().mapToDouble(w -> w.deviations[j]).average().orElseThrow();
    double change =
        windows.stream().mapToDouble(w -> Math.abs(w.predicted[j])).average().orElseThrow();
    double[] errors =
        windows.stream()
            .mapToDouble(
                w ->
                    (w.actual[j] - w.predicted[j])
                        / spread(w.deviations[j], w.predicted[j], deviation, change))
            .sorted()
            .toArray();
    int count = SolveGraph.SAMPLE_COUNT;
    return new Target(
        deviation,
        change,
        Math.min(
            0, -new ConformalScores(Arrays.stream(errors).map(e -> -e).toArray()).threshold(TAIL)),
        Math.max(0, new ConformalScores(errors).threshold(TAIL)),
        IntStream.range(0, count)
            .mapToObj(k -> errors[(int) ((k + 0.5) / count * errors.length)])
            .toList());
  }

  private static double spread(
      double deviation, double change, double usualDeviation, double usualChange) {
    double spread =
        (1 - SHARE_OF_CHANGE) * ratio(deviation, usualDeviation)
            + SHARE_OF_CHANGE * ratio(Math.abs(change), usualChange);
    return spread < MOST_SPREAD ? Math.max(1 / MOST_SPREAD, spread) : MOST_SPREAD;
  }

  private static double ratio(double value, double usual) {
    return usual > 0 ? value / usual : 1;
  }
}
