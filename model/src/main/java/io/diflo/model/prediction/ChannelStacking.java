package io.diflo.model.prediction;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * One channel's part of a {@link Stacking}.
 *
 * @param weights of each forecast, from 0 to 1
 * @param deadBands for each point of the horizon, the robust forecast that halves the prediction
 * @param spreadExponent from 0, where the network's spread tells nothing, to 1
 */
@SuppressWarnings("ArrayRecordComponent")
record ChannelStacking(double[] weights, double[] deadBands, double spreadExponent) {
  /** As shares of the mean error. The first is none, but for keeping 0/0 out of the graph. */
  private static final List<Double> DEAD_BANDS = List.of(1e-6, 0.1, 0.2, 0.4);

  private static final List<Double> EXPONENTS = List.of(0.0, 0.25, 0.5, 0.75, 1.0);
  private static final double MIN_ERROR = 1e-9;
  private static final int REWEIGHTINGS = 8;
  private static final int SWEEPS = 100;

  /** Below this share of the mean error, reweighting treats an error as squared. */
  private static final double SMALL_ERROR = 0.02;

  /** One target of one window, in units of that target's mean error. */
  private record Case(double[] forecasts, double logSpread, double actual) {
    double error(double[] weights, double deadBand) {
      double sum = 0;
      for (int k = 0; k < weights.length; k++) {
        sum += weights[k] * forecasts[k];
      }
      double expected = forecasts[0] * forecasts[0];
      return Math.abs(
          actual - sum * (deadBand == 0 ? 1 : expected / (expected + deadBand * deadBand)));
    }
  }

  static ChannelStacking fit(List<Stacking.Outcome> outcomes, int channel, int channels) {
    double[] units = new double[outcomes.get(0).actual().length / channels];
    List<List<Case>> byPoint = new ArrayList<>();
    for (int point = 0; point < units.length; point++) {
      int j = point * channels + channel;
      double unit = MIN_ERROR + leastMeanError(outcomes, j);
      units[point] = unit;
      byPoint.add(outcomes.stream().map(outcome -> caseOf(outcome, j, unit)).toList());
    }
    List<Case> cases = byPoint.stream().flatMap(List::stream).toList();
    double[] weights = leastAbsoluteError(cases);
    double deadBand = best(DEAD_BANDS, band -> mean(cases, c -> c.error(weights, band)));
    double exponent =
        best(EXPONENTS, g -> mean(byPoint, point -> laplaceLoss(point, weights, deadBand, g)));
    return new ChannelStacking(
        weights, Arrays.stream(units).map(unit -> deadBand * unit).toArray(), exponent);
  }

  private static double leastMeanError(List<Stacking.Outcome> outcomes, int j) {
    return IntStream.range(0, outcomes.get(0).forecasts().size())
        .mapToDouble(k -> mean(outcomes, o -> Math.abs(o.actual()[j] - o.forecasts().get(k)[j])))
        .min()
        .orElseThrow();
  }

  private static Case caseOf(Stacking.Outcome outcome, int j, double unit) {
    return new Case(
        outcome.forecasts().stream().mapToDouble(forecast -> forecast[j] / unit).toArray(),
        outcome.logSpread()[j],
        outcome.actual()[j] / unit);
  }

  /** Iteratively reweighted least squares, each round solved by coordinate descent in [0, 1]. */
  private static double[] leastAbsoluteError(List<Case> cases) {
    int members = cases.get(0).forecasts.length;
    double[] weights = new double[members];
    for (int round = 0; round < REWEIGHTINGS; round++) {
      double[][] gram = new double[members][members];
      double[] explained = new double[members];
      for (Case c : cases) {
        double share = round == 0 ? 1 : 1 / Math.max(SMALL_ERROR, c.error(weights, 0));
        for (int k = 0; k < members; k++) {
          explained[k] += share * c.forecasts[k] * c.actual;
          for (int l = 0; l < members; l++) {
            gram[k][l] += share * c.forecasts[k] * c.forecasts[l];
          }
        }
      }
      descend(gram, explained, weights);
    }
    return weights;
  }

  private static void descend(double[][] gram, double[] explained, double[] weights) {
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      for (int k = 0; k < weights.length; k++) {
        double left = explained[k];
        for (int l = 0; l < weights.length; l++) {
          left -= l == k ? 0 : gram[k][l] * weights[l];
        }
        weights[k] = gram[k][k] > 0 ? Math.max(0, Math.min(1, left / gram[k][k])) : 0;
      }
    }
  }

  /**
   * The errors' negative log likelihood, if their scale is the best multiple of spread^exponent.
   */
  private static double laplaceLoss(
      List<Case> cases, double[] weights, double deadBand, double exponent) {
    double scale = mean(cases, c -> c.error(weights, deadBand) * Math.exp(-exponent * c.logSpread));
    return Math.log(scale + MIN_ERROR) + exponent * mean(cases, Case::logSpread);
  }

  private static double best(List<Double> candidates, DoubleUnaryOperator loss) {
    double[] losses = candidates.stream().mapToDouble(loss::applyAsDouble).toArray();
    return candidates.get(
        IntStream.range(0, losses.length)
            .boxed()
            .min(Comparator.comparingDouble(i -> losses[i]))
            .orElseThrow());
  }

  private static <T> double mean(List<T> items, ToDoubleFunction<T> value) {
    return items.stream().mapToDouble(value).average().orElseThrow();
  }
}
