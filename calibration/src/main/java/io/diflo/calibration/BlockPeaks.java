package io.diflo.calibration;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One statistic's peaks in the blocks of normal runs, and the limits that follow from them:
 *
 * <pre>limit = the channel's scale × the conformal threshold × the margin</pre>
 *
 * <p>A block's conformal score is its highest ratio of peak to scale, under scales from the other
 * runs alone. So it shows how far a new run goes beyond the runs before it, and few runs give a
 * higher threshold than many.
 */
final class BlockPeaks {
  /**
   * A channel's scale is the mean of its highest peaks. The highest alone is too much a matter of
   * luck.
   */
  private static final int PEAKS_PER_SCALE = 3;

  /** The tail is the highest fifth of the runs' peaks, and at least three of them. */
  private static final int RUNS_PER_TAIL_RUN = 5;

  private static final int MIN_TAIL_RUNS = 3;

  /** Added to the tail's fitted scale, since a few peaks can lie close together by chance. */
  private static final double LEAST_TAIL_SCALE = 0.1;

  /** How many of the tail's scales the margin reaches beyond the conformal threshold. */
  private static final double TAIL_SCALES = 0.5;

  private record Peak(int part, double value) {}

  private final Statistic statistic;
  private final double alpha;
  private final int recordings;

  /** For each channel, the peaks from the highest down. */
  private final List<List<Peak>> byChannel = new ArrayList<>();

  /** For each part, its blocks' conformal scores. */
  private final List<double[]> scores = new ArrayList<>();

  /**
   * Takes the peaks by run or part of a run, then by block, then by channel.
   *
   * @param alpha the chance that a block may pass the conformal threshold
   * @param recordings how many recordings the parts come from
   */
  BlockPeaks(Statistic statistic, List<List<double[]>> parts, double alpha, int recordings) {
    this.statistic = statistic;
    this.alpha = alpha;
    this.recordings = recordings;
    int channels = parts.get(0).get(0).length;
    for (int c = 0; c < channels; c++) {
      List<Peak> peaks = new ArrayList<>();
      for (int part = 0; part < parts.size(); part++) {
        for (double[] block : parts.get(part)) {
          peaks.add(new Peak(part, floored(block[c])));
        }
      }
      peaks.sort(Comparator.comparingDouble(Peak::value).reversed());
      byChannel.add(peaks);
    }
    for (int part = 0; part < parts.size(); part++) {
      double[] scales = scalesWithout(part);
      scores.add(parts.get(part).stream().mapToDouble(block -> ratio(block, scales)).toArray());
    }
  }

  Threshold threshold(double baseline) {
    double conformal = conformalThreshold(scores);
    double margin = margin(scores);
    List<Double> limits =
        Arrays.stream(scalesWithout(-1)).mapToObj(scale -> scale * conformal * margin).toList();
    return new Threshold(statistic, baseline, limits, margin);
  }

  /** The parts that pass the limit which the other parts' scores would set. */
  IntStream partsStoppedByTheOthers() {
    // Only a part that reaches the threshold of all can pass that of the others.
    double conformal = conformalThreshold(scores);
    return IntStream.range(0, scores.size())
        .filter(part -> highest(scores.get(part)) >= conformal)
        .filter(
            part -> {
              List<double[]> others = new ArrayList<>(scores);
              double own = highest(others.remove(part));
              return own > conformalThreshold(others) * margin(others);
            });
  }

  /** Eq. 16, or the highest score where leaving a part out has left too few for α. */
  private double conformalThreshold(List<double[]> parts) {
    double[] all = parts.stream().flatMapToDouble(Arrays::stream).toArray();
    return new ConformalScores(all).threshold(Math.max(alpha, 1.0 / (all.length + 1)));
  }

  /**
   * Reaches past the peaks that were seen, by a Pareto tail fitted to the runs' highest scores
   * (Hill's estimator). Runs that agree give a narrow margin, and runs that differ a wide one.
   */
  private double margin(List<double[]> parts) {
    double[] logs = parts.stream().mapToDouble(part -> Math.log(highest(part))).sorted().toArray();
    int tail = Math.min(logs.length - 1, Math.max(MIN_TAIL_RUNS, logs.length / RUNS_PER_TAIL_RUN));
    double start = logs[logs.length - 1 - tail];
    double hill = Arrays.stream(logs).skip(logs.length - tail).average().orElse(start) - start;
    return Math.exp(TAIL_SCALES * (hill + LEAST_TAIL_SCALE));
  }

  /** A single value needs no scale: it is compared with nothing but itself. */
  private double[] scalesWithout(int part) {
    if (byChannel.size() == 1) {
      return new double[] {1};
    }
    return byChannel.stream()
        .mapToDouble(
            peaks ->
                peaks.stream()
                    .filter(peak -> peak.part != part)
                    .limit(PEAKS_PER_SCALE)
                    .mapToDouble(Peak::value)
                    .average()
                    .orElseThrow())
        .toArray();
  }

  private double ratio(double[] peaks, double[] scales) {
    return IntStream.range(0, peaks.length)
        .mapToDouble(c -> floored(peaks[c]) / scales[c])
        .max()
        .orElseThrow();
  }

  private double floored(double peak) {
    return Math.max(peak, statistic.leastLimit());
  }

  private static double highest(double[] values) {
    return Arrays.stream(values).max().orElseThrow();
  }
}
