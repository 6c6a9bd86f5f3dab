package io.diflo.calibration;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The limits that follow from one statistic's peaks in the blocks of normal runs:
 *
 * <pre>log limit = the channel's location + the conformal threshold × its spread + log margin</pre>
 *
 * <p>A block's conformal score is the most spreads by which a channel's log peak lies above its
 * location, both from the other runs alone. So it shows how far a new run goes beyond the runs
 * before it, and a channel with a heavy tail does not lift the limits of the rest.
 */
final class ThresholdFit {
  /** A channel's location is the mean of its highest peaks: the highest alone is much luck. */
  private static final int PEAKS_PER_LOCATION = 3;

  /** The tail is the highest fifth of the runs' peaks, and at least three of them. */
  private static final int RUNS_PER_TAIL_RUN = 5;

  private static final int MIN_TAIL_RUNS = 3;

  /** Added to a tail's fitted spread, since a few peaks can lie close together by chance. */
  private static final double LEAST_SPREAD = 0.2;

  private record PartPeak(int part, double value) {}

  /** Where a channel's log peaks lie, and how far they scatter upwards. */
  private record Tail(double location, double spread) {}

  /** A block's conformal score, and the peak that gave it. */
  private record BlockScore(double value, Peak peak) {}

  private final Statistic statistic;
  private final Tolerances tolerances;
  private final double baseline;
  private final double alpha;
  private final double margin;

  /** For each channel, the peak of each block and that of each part, from the highest down. */
  private final List<List<PartPeak>> blockPeaks = new ArrayList<>();

  private final List<List<PartPeak>> partPeaks = new ArrayList<>();

  /** For each part, its blocks' conformal scores. */
  private final List<List<BlockScore>> scores = new ArrayList<>();

  /**
   * Fits statistic {@code s} of the table.
   *
   * @param alpha the chance that a block may pass the conformal threshold
   */
  ThresholdFit(PeakTable table, int s, double alpha) {
    statistic = table.statistics().get(s);
    tolerances = Tolerances.of(statistic);
    baseline = table.baselines().get(s);
    this.alpha = alpha;
    margin =
        tolerances.margin(table.parts().stream().map(PeakTable.Part::recording).distinct().count());
    List<List<Peak[]>> parts =
        table.parts().stream()
            .map(part -> part.blocks().stream().map(block -> block.peaks()[s]).toList())
            .toList();
    for (int c = 0; c < parts.get(0).get(0).length; c++) {
      List<PartPeak> peaks = new ArrayList<>();
      for (int part = 0; part < parts.size(); part++) {
        for (Peak[] block : parts.get(part)) {
          peaks.add(new PartPeak(part, tolerances.floored(block[c].value())));
        }
      }
      peaks.sort(Comparator.comparingDouble(PartPeak::value).reversed());
      Set<Integer> seen = new HashSet<>();
      blockPeaks.add(peaks);
      partPeaks.add(peaks.stream().filter(peak -> seen.add(peak.part)).toList());
    }
    for (int part = 0; part < parts.size(); part++) {
      List<Tail> tails = tailsWithout(part);
      scores.add(parts.get(part).stream().map(block -> score(block, tails)).toList());
    }
  }

  Threshold threshold() {
    double conformal = conformalThreshold(scores);
    List<Double> limits =
        tailsWithout(-1).stream()
            .map(tail -> margin * Math.exp(tail.location + conformal * tail.spread))
            .toList();
    return new Threshold(statistic, baseline, limits, margin);
  }

  /** The peak whose score is the conformal threshold. */
  Peak decidingPeak() {
    double conformal = conformalThreshold(scores);
    return scores.stream()
        .flatMap(List::stream)
        .filter(score -> score.value == conformal)
        .map(BlockScore::peak)
        .max(Comparator.comparingDouble(Peak::value))
        .orElseThrow();
  }

  /** The parts that pass the limit which the other parts' scores would set. */
  IntStream partsStoppedByTheOthers() {
    // Only a part that reaches the threshold of all can pass that of the others.
    double conformal = conformalThreshold(scores);
    return IntStream.range(0, scores.size())
        .filter(part -> highest(scores.get(part)).value >= conformal)
        .filter(
            part -> {
              List<List<BlockScore>> others = new ArrayList<>(scores);
              BlockScore own = highest(others.remove(part));
              double spread = tailsWithout(part).get(own.peak.channel()).spread;
              return (own.value - conformalThreshold(others)) * spread > Math.log(margin);
            });
  }

  /** Eq. 16, or the highest score where leaving a part out has left too few for α. */
  private double conformalThreshold(List<List<BlockScore>> parts) {
    double[] all = parts.stream().flatMap(List::stream).mapToDouble(BlockScore::value).toArray();
    return new ConformalScores(all).threshold(Math.max(alpha, 1.0 / (all.length + 1)));
  }

  /** A single value needs no tail of its own: it is compared with nothing but itself. */
  private List<Tail> tailsWithout(int part) {
    if (blockPeaks.size() == 1) {
      return List.of(new Tail(0, 1));
    }
    return IntStream.range(0, blockPeaks.size())
        .mapToObj(c -> new Tail(location(c, part), spread(c, part)))
        .toList();
  }

  private double location(int channel, int without) {
    return Math.log(
        highestOf(blockPeaks.get(channel), without)
            .limit(PEAKS_PER_LOCATION)
            .average()
            .orElseThrow());
  }

  /** Hill's estimator: the mean log excess of the runs' highest peaks over the next one. */
  private double spread(int channel, int without) {
    int runs = partPeaks.get(channel).size() - (without < 0 ? 0 : 1);
    int tail = Math.min(runs - 1, Math.max(MIN_TAIL_RUNS, runs / RUNS_PER_TAIL_RUN));
    double[] logs =
        highestOf(partPeaks.get(channel), without).limit(tail + 1L).map(Math::log).toArray();
    return Arrays.stream(logs, 0, tail).average().orElse(logs[tail]) - logs[tail] + LEAST_SPREAD;
  }

  private BlockScore score(Peak[] block, List<Tail> tails) {
    return highest(
        Arrays.stream(block)
            .map(
                peak -> {
                  Tail tail = tails.get(peak.channel());
                  double excess = Math.log(tolerances.floored(peak.value())) - tail.location;
                  return new BlockScore(excess / tail.spread, peak);
                })
            .toList());
  }

  private static DoubleStream highestOf(List<PartPeak> peaks, int without) {
    return peaks.stream().filter(peak -> peak.part != without).mapToDouble(PartPeak::value);
  }

  private static BlockScore highest(List<BlockScore> scores) {
    return Collections.max(scores, Comparator.comparingDouble(BlockScore::value));
  }
}
