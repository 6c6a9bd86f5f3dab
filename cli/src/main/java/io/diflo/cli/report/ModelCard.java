package io.diflo.cli.report;

import io.diflo.calibration.ConformalScores;
import io.diflo.calibration.FalseStopBound;
import io.diflo.calibration.Statistic;
import io.diflo.calibration.Threshold;
import io.diflo.model.distribution.Distribution;
import io.diflo.model.folder.Excerpt;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.Provenance;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.signal.Channel;
import io.diflo.model.trainer.Loss;
import io.diflo.model.window.WindowSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * What the page says of the model itself.
 *
 * @param promisedPerHour rounded up as it is in {@code promise}, so that the two agree
 * @param seed as text, since JavaScript's numbers cannot hold every long
 */
record ModelCard(
    String id,
    List<String> channels,
    double rateHz,
    double historySeconds,
    List<Double> leadSeconds,
    double bandCoverage,
    Optional<String> whyNoBands,
    double sampleThreshold,
    double sampleAlpha,
    Histogram scores,
    List<Limit> limits,
    double promisedPerHour,
    String promise,
    String seed,
    Recipe recipe,
    List<Loss> curve,
    List<Excerpt> trainedOn,
    List<Excerpt> calibratedOn) {

  /** One statistic of the stop rule. Its {@code levels} are one, or one for each channel. */
  record Limit(Statistic statistic, double spanSeconds, List<Double> levels, double margin) {
    static Limit of(Threshold threshold, double rateHz) {
      Statistic statistic = threshold.statistic();
      return new Limit(
          statistic, statistic.ticks() / rateHz, threshold.limits(), threshold.margin());
    }
  }

  /** Counts in bins of equal ratio, whose first and last edge are {@code from} and {@code to}. */
  @SuppressWarnings("ArrayRecordComponent")
  record Histogram(double from, double to, int[] counts) {
    private static final int BINS = 48;

    /** A score can be 0, which no such bin holds, so the first takes all that lie this far down. */
    private static final double WIDEST_RATIO = 1e8;

    static Histogram of(double[] scores) {
      var seen = Arrays.stream(scores).summaryStatistics();
      double to = Math.max(seen.getMax(), Float.MIN_NORMAL);
      double from = Math.min(to / 2, Math.max(seen.getMin(), to / WIDEST_RATIO));
      int[] counts = new int[BINS];
      for (double score : scores) {
        int bin = (int) (BINS * Math.log(score / from) / Math.log(to / from));
        counts[Math.max(0, Math.min(BINS - 1, bin))]++;
      }
      return new Histogram(from, to, counts);
    }
  }

  static ModelCard of(Model model) {
    WindowSpec windowSpec = model.layout().windowSpec();
    Provenance provenance = model.field().provenance();
    FalseStopBound promise = model.thresholds().stop().bound();
    double[] scores = model.thresholds().scores();
    return new ModelCard(
        model.id(),
        model.layout().inputs().channels().stream().map(Channel::name).toList(),
        windowSpec.rateHz(),
        windowSpec.historyTicks() / windowSpec.rateHz(),
        windowSpec.leadTicks().stream().map(ticks -> ticks / windowSpec.rateHz()).toList(),
        Distribution.COVERAGE,
        model.whyNoBands(),
        new ConformalScores(scores).threshold(ConformalScores.PER_SAMPLE_ALPHA),
        ConformalScores.PER_SAMPLE_ALPHA,
        Histogram.of(scores),
        model.thresholds().stop().thresholds().stream()
            .map(threshold -> Limit.of(threshold, windowSpec.rateHz()))
            .toList(),
        Double.parseDouble(FalseStopBound.rate(promise.falseStopsPerHour())),
        model.thresholds().stop().guarantee() + " " + model.thresholds().stop().estimate(),
        Long.toString(provenance.seed()),
        provenance.recipe(),
        provenance.curve(),
        provenance.trainedOn(),
        model.thresholds().calibratedOn());
  }
}
