package io.diflo.bench.robots;

import io.diflo.calibration.RunningStatistic;
import io.diflo.calibration.ScoreKind;
import io.diflo.calibration.Statistic;
import io.diflo.calibration.Statistic.Pooling;
import io.diflo.calibration.Statistic.Smoothing;
import io.diflo.calibration.Threshold;
import io.diflo.model.device.Device;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.pipeline.HeldOut;
import io.diflo.model.pipeline.ScoredSeries;
import io.diflo.model.residual.ResidualRecipe;
import io.diflo.model.window.FeatureLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Plain residual monitoring, as a baseline: one-step, relation and roughness residuals in six
 * moving averages, each with a limit a fixed margin above its highest normal value.
 */
final class ResidualPeer {
  private static final double MARGIN = 1.25;

  /** Each channel is measured against this quantile of its own normal values. */
  private static final double USUAL_QUANTILE = 0.999;

  private static final double LEAST_USUAL = 1e-3;
  private static final double RIDGE_PENALTY = 1e-4;
  private static final int WIDTH = 96;
  private static final int MIN_TICKS = 3;

  private ResidualPeer() {}

  /** It predicts one tick ahead, and believes its networks' deviations. */
  static Recipe recipe(Recipe diflo) {
    return diflo.withResiduals(
        diflo
            .residuals()
            .map(
                own ->
                    new ResidualRecipe(
                        /* hiddenLags= */ 1,
                        RIDGE_PENALTY,
                        WIDTH,
                        /* relationFloor= */ 0,
                        own.optimizer(),
                        own.schedule())));
  }

  static List<Threshold> thresholds(List<HeldOut> heldOut, FeatureLayout layout, Device device) {
    List<Statistic> statistics = statistics(layout.windowSpec().rateHz());
    List<List<double[]>> values = new ArrayList<>();
    statistics.forEach(statistic -> values.add(new ArrayList<>()));
    for (HeldOut fold : heldOut) {
      try (SolveSession session = new SolveSession(fold.graph(), device)) {
        for (var run : fold.runs()) {
          List<RunningStatistic> running =
              statistics.stream().map(s -> new RunningStatistic(s, 0)).toList();
          new ScoredSeries(run, layout, session)
              .forEach(
                  (scores, seconds) ->
                      IntStream.range(0, running.size())
                          .forEach(s -> values.get(s).add(running.get(s).add(scores).clone())));
        }
      }
    }
    return IntStream.range(0, statistics.size())
        .mapToObj(s -> threshold(statistics.get(s), values.get(s)))
        .toList();
  }

  private static List<Statistic> statistics(double rateHz) {
    int fast = Math.max(MIN_TICKS, (int) Math.round(0.06 * rateHz));
    int medium = Math.max(MIN_TICKS, (int) Math.round(0.5 * rateHz));
    int slow = Math.max(MIN_TICKS, (int) Math.round(4 * rateHz));
    Pooling each = Pooling.EACH_CHANNEL;
    return List.of(
        new Statistic(ScoreKind.FORECAST, Smoothing.MEAN, fast, each),
        new Statistic(ScoreKind.FORECAST, Smoothing.CLIPPED_MEAN, medium, each),
        new Statistic(
            ScoreKind.ROUGHNESS, Smoothing.CLIPPED_MEAN, medium, Pooling.MEAN_OF_CHANNELS),
        new Statistic(ScoreKind.RELATION, Smoothing.CLIPPED_MEAN, slow, each),
        new Statistic(ScoreKind.FORECAST, Smoothing.CLIPPED_MEAN, slow, each),
        new Statistic(ScoreKind.CONDITIONAL_ROUGHNESS, Smoothing.CLIPPED_MEAN, slow, each));
  }

  private static Threshold threshold(Statistic statistic, List<double[]> values) {
    double[] usual = new double[values.get(0).length];
    double highest = 1;
    for (int c = 0; c < usual.length; c++) {
      int channel = c;
      double[] sorted = values.stream().mapToDouble(tick -> tick[channel]).sorted().toArray();
      usual[c] = sorted[(int) ((sorted.length - 1) * USUAL_QUANTILE)] + LEAST_USUAL;
      highest = Math.max(highest, sorted[sorted.length - 1] / usual[c]);
    }
    double factor = MARGIN * highest;
    return new Threshold(
        statistic, 0, Arrays.stream(usual).mapToObj(u -> u * factor).toList(), MARGIN);
  }
}
