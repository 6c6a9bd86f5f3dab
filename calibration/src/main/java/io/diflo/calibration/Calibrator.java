package io.diflo.calibration;

import io.diflo.calibration.PeakTable.Part;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Sets the limits of all statistics together, on normal runs.
 *
 * <p>Neighbouring scores are far from exchangeable, and α = 0.05 for each of them would be several
 * stops a second. So the conformal scores are the peaks, over long blocks, of the statistics that
 * raise the stop. These share α equally, which bounds the chance that any of them fires. Outliers
 * set no limit, and use up their part of α as the false stops that they would be.
 *
 * @param scores those that the model gives
 * @param falseStopsPerHour the rate to promise, or empty for the strictest that the runs support
 */
public record Calibrator(Set<ScoreKind> scores, double rateHz, OptionalDouble falseStopsPerHour) {

  /**
   * A calibration, and what in the runs decided it.
   *
   * @param setBy for each threshold, the peak that is its conformal threshold
   */
  public record Result(Calibration calibration, List<Peak> setBy, List<Outlier> outliers) {}

  /**
   * What runs of these lengths can promise, which is known before they are scored.
   *
   * @param outliers how many moments were cut from them
   * @throws TooFewScoresException if that is less than was asked for, or nothing at all
   */
  public FalseStopBound boundFor(int[] runTicks, int outliers) {
    long ticks = Arrays.stream(runTicks).asLongStream().sum();
    long fewest = ConformalScores.fewestFor(ConformalScores.PER_SAMPLE_ALPHA);
    if (ticks < fewest) {
      throw new TooFewScoresException(
          "too short to calibrate on: %d scores, where at least %d are needed"
              .formatted(ticks, fewest));
    }
    int blocks =
        Arrays.stream(runTicks)
            .map(run -> PeakTable.blocksIn(run, ticks, rateHz, statisticCount()))
            .sum();
    return bound(blocks, ticks / rateHz / blocks, outliers);
  }

  /** {@link #calibrate(List, int, Predicate)} for runs from which nothing was cut. */
  public Calibration calibrate(List<? extends ScoredRun> runs) {
    return calibrate(runs, 0, outlier -> false).calibration();
  }

  /**
   * Sets the limits.
   *
   * @param cutOutliers how many moments were cut from the runs beforehand
   * @param isExcused the outliers that will not be false stops, and so do not count as such
   * @throws TooFewScoresException as {@link #boundFor} does
   */
  public Result calibrate(
      List<? extends ScoredRun> runs, int cutOutliers, Predicate<Outlier> isExcused) {
    int[] runTicks = runs.stream().mapToInt(ScoredRun::windows).toArray();
    double blockSeconds = boundFor(runTicks, cutOutliers).blockSeconds();
    var search = new OutlierSearch(PeakTable.of(scores, rateHz, runs));
    List<Outlier> outliers = search.locate(runs);
    int counted = cutOutliers + (int) outliers.stream().filter(isExcused.negate()).count();
    PeakTable table = search.without(outliers);
    FalseStopBound bound = bound(table.blockCount(), blockSeconds, counted);
    double alphaEach = (bound.alpha() - counted / (bound.blocks() + 1.0)) / statisticCount();

    List<Threshold> thresholds = new ArrayList<>();
    List<Peak> setBy = new ArrayList<>();
    var stopped = new BitSet();
    for (int s = 0; s < statisticCount(); s++) {
      var fit = new ThresholdFit(table, s, alphaEach);
      thresholds.add(fit.threshold());
      setBy.add(fit.decidingPeak());
      fit.partsStoppedByTheOthers().forEach(stopped::set);
    }
    List<String> names =
        stopped.stream().mapToObj(table.parts()::get).map(Part::recording).toList();
    var check = new CrossCheck(table.parts().size(), names, counted);
    return new Result(new Calibration(thresholds, bound, Optional.of(check)), setBy, outliers);
  }

  private FalseStopBound bound(int blocks, double blockSeconds, int outliers) {
    int allowed = statisticCount() + outliers;
    var strictest = new FalseStopBound(blocks, blockSeconds, Math.min(1, allowed / (blocks + 1.0)));
    if (falseStopsPerHour.isEmpty()) {
      return strictest;
    }
    double alpha = FalseStopBound.alphaFor(falseStopsPerHour.getAsDouble(), blockSeconds);
    long needed = ConformalScores.fewestFor(alpha / allowed);
    if (blocks < needed) {
      throw new TooFewScoresException(
          "cannot promise %s false stops an hour: %s%s; calibrate on %s more"
              .formatted(
                  FalseStopBound.rate(falseStopsPerHour.getAsDouble()),
                  strictest.inWords(),
                  outliers == 0 ? "" : ", with its " + outliers + " outlier(s)",
                  FalseStopBound.duration((needed - blocks) * blockSeconds)));
    }
    double loosest = Math.max(FalseStopBound.MAX_ALPHA, strictest.alpha());
    return new FalseStopBound(blocks, blockSeconds, Math.min(alpha, loosest));
  }

  private int statisticCount() {
    return Statistic.defaults(scores, rateHz, Integer.MAX_VALUE).size();
  }
}
