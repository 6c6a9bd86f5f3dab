package io.diflo.calibration;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Sets the limits of all statistics together, on normal runs.
 *
 * <p>Neighbouring scores are far from exchangeable, and α = 0.05 for each of them would be several
 * stops a second. So the conformal scores are the peaks, over long blocks, of the statistics that
 * raise the stop. These share α equally, which bounds the chance that any of them fires.
 *
 * @param scores those that the model gives
 * @param falseStopsPerHour the rate to promise, or empty for the strictest that the runs support
 */
public record Calibrator(Set<Score> scores, double rateHz, OptionalDouble falseStopsPerHour) {
  private static final double BLOCK_SECONDS = 10;

  /** Looser than this, a bound says nothing. */
  private static final double MAX_ALPHA = 0.5;

  /** Fewer runs than this show no tail, so they are cut into parts. */
  private static final int MIN_PARTS = 6;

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
    var strictest = new FalseStopBound(blocks, blockSeconds, statisticCount() / (blocks + 1.0));
    if (falseStopsPerHour.isEmpty()) {
      return strictest;
    }
    double alpha = FalseStopBound.alphaFor(falseStopsPerHour.getAsDouble(), blockSeconds);
    if (blocks < ConformalScores.fewestFor(alpha / statisticCount())) {
      throw shortfall(strictest);
    }
    return new FalseStopBound(blocks, blockSeconds, Math.min(alpha, MAX_ALPHA));
  }

  /**
   * Sets the limits. It goes through each run twice.
   *
   * @throws TooFewScoresException as {@link #boundFor} does
   */
  public Calibration calibrate(List<? extends ScoredRun> runs) {
    int[] runTicks = runs.stream().mapToInt(ScoredRun::windows).sorted().toArray();
    FalseStopBound bound = boundFor(runTicks);
    List<Statistic> statistics = Statistic.defaults(scores, rateHz, runTicks[runTicks.length / 2]);
    double[] baselines = baselines(statistics, runs);
    List<Part> parts = parts(statistics, baselines, runs);
    int recordings = (int) runs.stream().map(ScoredRun::recording).distinct().count();

    List<Threshold> thresholds = new ArrayList<>();
    boolean[] stopped = new boolean[parts.size()];
    for (int s = 0; s < statistics.size(); s++) {
      int index = s;
      var peaks =
          new BlockPeaks(
              statistics.get(s),
              parts.stream().map(part -> part.peaks.get(index)).toList(),
              bound.alpha() / statistics.size(),
              recordings);
      thresholds.add(peaks.threshold(baselines[s]));
      peaks.partsStoppedByTheOthers().forEach(part -> stopped[part] = true);
    }
    List<String> names =
        IntStream.range(0, parts.size())
            .filter(part -> stopped[part])
            .mapToObj(part -> parts.get(part).recording)
            .toList();
    return new Calibration(thresholds, bound, Optional.of(new CrossCheck(parts.size(), names)));
  }

  /** A run or a part of one, with each statistic's peaks in it, by block and then by channel. */
  private record Part(String recording, List<List<double[]>> peaks) {}

  private static double[] baselines(List<Statistic> statistics, List<? extends ScoredRun> runs) {
    double[] means = new double[statistics.size()];
    long windows = runs.stream().mapToLong(ScoredRun::windows).sum();
    int[] pooled =
        IntStream.range(0, means.length)
            .filter(s -> statistics.get(s).pooling() == Statistic.Pooling.MEAN_OF_CHANNELS)
            .toArray();
    for (ScoredRun run : pooled.length == 0 ? List.<ScoredRun>of() : runs) {
      run.forEach(
          scores -> {
            for (int s : pooled) {
              means[s] += RunningStatistic.pooled(statistics.get(s), scores) / windows;
            }
          });
    }
    return means;
  }

  private List<Part> parts(
      List<Statistic> statistics, double[] baselines, List<? extends ScoredRun> runs) {
    long allTicks = runs.stream().mapToLong(ScoredRun::windows).sum();
    List<Part> parts = new ArrayList<>();
    for (ScoredRun run : runs) {
      int blocks = blocksIn(run.windows(), allTicks);
      List<List<double[]>> peaks = peaks(statistics, baselines, run, blocks);
      int count = Math.min(blocks, (MIN_PARTS + runs.size() - 1) / runs.size());
      for (int part = 0; part < count; part++) {
        int from = blocks * part / count;
        int to = blocks * (part + 1) / count;
        parts.add(
            new Part(run.recording(), peaks.stream().map(all -> all.subList(from, to)).toList()));
      }
    }
    return parts;
  }

  private static List<List<double[]>> peaks(
      List<Statistic> statistics, double[] baselines, ScoredRun run, int blocks) {
    List<RunningStatistic> running = new ArrayList<>();
    List<List<double[]>> peaks = new ArrayList<>();
    for (int s = 0; s < statistics.size(); s++) {
      running.add(new RunningStatistic(statistics.get(s), baselines[s]));
      peaks.add(new ArrayList<>());
    }
    long[] window = {0};
    run.forEach(
        scores -> {
          int block = (int) (window[0]++ * blocks / run.windows());
          for (int s = 0; s < running.size(); s++) {
            double[] values = running.get(s).add(scores);
            if (peaks.get(s).size() == block) {
              peaks.get(s).add(values.clone());
            }
            double[] peak = peaks.get(s).get(block);
            Arrays.setAll(peak, c -> Math.max(peak[c], values[c]));
          }
        });
    return peaks;
  }

  private int statisticCount() {
    return Statistic.defaults(scores, rateHz, Integer.MAX_VALUE).size();
  }

  /** Short data gets short blocks, so that there are enough of them for {@link #MAX_ALPHA}. */
  private int blocksIn(int runTicks, long allTicks) {
    double fewest = Math.max(MIN_PARTS, statisticCount() / MAX_ALPHA);
    double blockTicks = Math.max(1, Math.min(BLOCK_SECONDS * rateHz, allTicks / fewest));
    return (int) Math.ceil(runTicks / blockTicks);
  }

  private TooFewScoresException shortfall(FalseStopBound strictest) {
    double asked = falseStopsPerHour.getAsDouble();
    double blockSeconds = strictest.blockSeconds();
    double alpha = FalseStopBound.alphaFor(asked, blockSeconds);
    long needed = ConformalScores.fewestFor(alpha / statisticCount());
    return new TooFewScoresException(
        "cannot promise %s false stops an hour: %s; calibrate on %s more"
            .formatted(
                FalseStopBound.rate(asked),
                strictest.inWords(),
                FalseStopBound.duration((needed - strictest.blocks()) * blockSeconds)));
  }
}
