package io.diflo.calibration;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that calibration needs of normal runs: each statistic's peaks in blocks of about 10 s. The
 * blocks are grouped in parts, which are judged against each other.
 *
 * @param statistics those that stop the robot, and then those that only find outliers
 * @param baselines of each statistic, as in a {@link Threshold}
 */
record PeakTable(List<Statistic> statistics, List<Double> baselines, List<Part> parts) {
  private static final double BLOCK_SECONDS = 10;

  /** Fewer runs than this show no tail, so they are cut into parts. */
  private static final int MIN_PARTS = 6;

  /** A run, or a part of one. */
  record Part(int run, String recording, List<Block> blocks) {
    /** The peak of each channel. */
    double[] highest(int statistic) {
      double[] highest = new double[blocks.get(0).peaks[statistic].length];
      for (Block block : blocks) {
        Arrays.setAll(highest, c -> Math.max(highest[c], block.peaks[statistic][c].value()));
      }
      return highest;
    }
  }

  /** Holds the peaks by statistic, and then by channel. */
  @SuppressWarnings("ArrayRecordComponent")
  record Block(Peak[][] peaks) {
    boolean hasPeakWithin(double fromSeconds, double toSeconds) {
      return Arrays.stream(peaks)
          .flatMap(Arrays::stream)
          .anyMatch(peak -> peak.seconds() >= fromSeconds && peak.seconds() <= toSeconds);
    }
  }

  /** Goes through each run twice. */
  static PeakTable of(Set<ScoreKind> scores, double rateHz, List<? extends ScoredRun> runs) {
    int[] runTicks = runs.stream().mapToInt(ScoredRun::windows).sorted().toArray();
    long allTicks = Arrays.stream(runTicks).asLongStream().sum();
    List<Statistic> stopping = Statistic.defaults(scores, rateHz, runTicks[runTicks.length / 2]);
    List<Statistic> statistics =
        Stream.concat(stopping.stream(), Statistic.forOutliersAlone(scores, rateHz).stream())
            .toList();
    var empty = new PeakTable(statistics, baselines(statistics, runs, allTicks), List.of());
    List<Part> parts = new ArrayList<>();
    for (int r = 0; r < runs.size(); r++) {
      ScoredRun run = runs.get(r);
      int blockCount = blocksIn(run.windows(), allTicks, rateHz, stopping.size());
      List<Block> blocks = empty.blocks(run, blockCount);
      int count = Math.min(blockCount, (MIN_PARTS + runs.size() - 1) / runs.size());
      for (int part = 0; part < count; part++) {
        int from = blockCount * part / count;
        int to = blockCount * (part + 1) / count;
        parts.add(new Part(r, run.recording(), blocks.subList(from, to)));
      }
    }
    return empty.with(parts);
  }

  /** Short data gets short blocks, so that there are enough of them to bound anything. */
  static int blocksIn(int runTicks, long allTicks, double rateHz, int statistics) {
    double fewest = Math.max(MIN_PARTS, statistics / FalseStopBound.MAX_ALPHA);
    double blockTicks = Math.max(1, Math.min(BLOCK_SECONDS * rateHz, allTicks / fewest));
    return (int) Math.ceil(runTicks / blockTicks);
  }

  PeakTable with(List<Part> others) {
    return new PeakTable(statistics, baselines, others);
  }

  int blockCount() {
    return parts.stream().mapToInt(part -> part.blocks.size()).sum();
  }

  /** The statistics, from no evidence. */
  List<RunningStatistic> start() {
    return IntStream.range(0, statistics.size())
        .mapToObj(s -> new RunningStatistic(statistics.get(s), baselines.get(s)))
        .toList();
  }

  private static List<Double> baselines(
      List<Statistic> statistics, List<? extends ScoredRun> runs, long windows) {
    double[] means = new double[statistics.size()];
    int[] pooled =
        IntStream.range(0, means.length)
            .filter(s -> statistics.get(s).pooling() == Statistic.Pooling.MEAN_OF_CHANNELS)
            .toArray();
    for (ScoredRun run : pooled.length == 0 ? List.<ScoredRun>of() : runs) {
      run.forEach(
          (scores, seconds) -> {
            for (int s : pooled) {
              means[s] += RunningStatistic.pooled(statistics.get(s), scores) / windows;
            }
          });
    }
    return Arrays.stream(means).boxed().toList();
  }

  private List<Block> blocks(ScoredRun run, int count) {
    List<RunningStatistic> running = start();
    List<Block> blocks = new ArrayList<>();
    long[] window = {0};
    int windows = run.windows();
    run.forEach(
        (scores, seconds) -> {
          boolean isNew = window[0]++ * count / windows == blocks.size();
          if (isNew) {
            blocks.add(new Block(new Peak[running.size()][]));
          }
          Peak[][] peaks = blocks.get(blocks.size() - 1).peaks;
          for (int s = 0; s < peaks.length; s++) {
            double[] values = running.get(s).add(scores);
            peaks[s] = isNew ? new Peak[values.length] : peaks[s];
            for (int c = 0; c < values.length; c++) {
              if (isNew || values[c] > peaks[s][c].value()) {
                peaks[s][c] = new Peak(values[c], run.recording(), seconds, c);
              }
            }
          }
        });
    return blocks;
  }
}
