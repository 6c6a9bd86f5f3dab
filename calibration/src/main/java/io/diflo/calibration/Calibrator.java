package io.diflo.calibration;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/**
 * Calibrates the stop rule on normal runs.
 *
 * <p>Neighbouring scores are far from exchangeable, and α = 0.05 for each of them would be several
 * stops a second. So the conformal scores are the maxima, over long blocks, of the medians that
 * raise the stop. The two medians share α equally, which bounds the chance that either fires.
 *
 * @param falseStopsPerHour the rate to promise, or empty for the strictest that the runs support
 */
public record Calibrator(double rateHz, OptionalDouble falseStopsPerHour, Margins margins) {
  private static final double BLOCK_SECONDS = 10;
  private static final int MIN_BLOCKS = 4;
  private static final int MEDIANS = 2;

  /** Looser than this, a promise says nothing. */
  private static final double MAX_ALPHA = 0.5;

  /**
   * What runs of these lengths can promise, which is known before they are scored.
   *
   * @throws TooFewScoresException if that is less than was asked for, or nothing at all
   */
  public FalseStopBound boundFor(int[] runTicks) {
    long ticks = Arrays.stream(runTicks).asLongStream().sum();
    long fewest = ConformalScores.fewestFor(ConformalScores.PER_SAMPLE_ALPHA);
    if (ticks < fewest) {
      throw new TooFewScoresException(
          "too short to calibrate on: %d scores, where at least %d are needed"
              .formatted(ticks, fewest));
    }
    int blocks = Arrays.stream(runTicks).map(run -> blocksIn(run, ticks)).sum();
    double blockSeconds = ticks / rateHz / blocks;
    var strictest = new FalseStopBound(blocks, blockSeconds, MEDIANS / (blocks + 1.0));
    if (falseStopsPerHour.isEmpty()) {
      return strictest;
    }
    double alpha = FalseStopBound.alphaFor(falseStopsPerHour.getAsDouble(), blockSeconds);
    if (blocks < ConformalScores.fewestFor(alpha / MEDIANS)) {
      throw shortfall(strictest);
    }
    return new FalseStopBound(blocks, blockSeconds, Math.min(alpha, MAX_ALPHA));
  }

  /**
   * Sets the thresholds.
   *
   * @param runs the scores of each normal run, in order of time
   * @throws TooFewScoresException as {@link #boundFor} does
   */
  public Calibration calibrate(List<double[]> runs) {
    int[] runTicks = runs.stream().mapToInt(run -> run.length).sorted().toArray();
    FalseStopBound promise = boundFor(runTicks);
    StopRule rule = StopRule.of(rateHz, runTicks[runTicks.length / 2]);
    double alpha = promise.alpha() / MEDIANS;
    return new Calibration(
        rule,
        threshold(runs, rule.fastTicks(), alpha),
        threshold(runs, rule.slowTicks(), alpha),
        margins,
        promise);
  }

  private double threshold(List<double[]> runs, int span, double alpha) {
    long ticks = runs.stream().mapToLong(run -> run.length).sum();
    DoubleStream maxima =
        runs.stream().flatMapToDouble(run -> blockMaxima(run, span, blocksIn(run.length, ticks)));
    return Math.max(Float.MIN_NORMAL, new ConformalScores(maxima.toArray()).threshold(alpha));
  }

  private static DoubleStream blockMaxima(double[] run, int span, int blocks) {
    RunningMedian median = new RunningMedian(span);
    double[] maxima = new double[blocks];
    for (int i = 0; i < run.length; i++) {
      int block = (int) ((long) i * blocks / run.length);
      maxima[block] = Math.max(maxima[block], median.add(run[i]));
    }
    return Arrays.stream(maxima);
  }

  private int blocksIn(int runTicks, long allTicks) {
    double blockTicks = Math.max(1, Math.min(BLOCK_SECONDS * rateHz, 1.0 * allTicks / MIN_BLOCKS));
    return (int) Math.ceil(runTicks / blockTicks);
  }

  private TooFewScoresException shortfall(FalseStopBound strictest) {
    double asked = falseStopsPerHour.getAsDouble();
    double blockSeconds = strictest.blockSeconds();
    long needed = ConformalScores.fewestFor(FalseStopBound.alphaFor(asked, blockSeconds) / MEDIANS);
    return new TooFewScoresException(
        "cannot promise %s false stops an hour: %s; calibrate on %s more"
            .formatted(
                FalseStopBound.rate(asked),
                strictest.inWords(),
                FalseStopBound.duration((needed - strictest.blocks()) * blockSeconds)));
  }
}
