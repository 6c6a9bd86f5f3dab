package io.diflo.calibration;

import io.diflo.calibration.PeakTable.Part;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds the moments of supposedly normal runs that stand far out from the other runs. One that
 * stays in blinds a model silently, and one that is left out gives a stop that somebody sees.
 *
 * <p>A run stands out if a statistic peaks in it at several times its peak in all but a few others.
 * What more than a few runs show is part of the robot's work, however extreme.
 */
public final class OutlierSearch {
  /** Two, since an event can straddle the cut between two parts of one recording. */
  private static final int FEW_PARTS = 2;

  private static final int PARTS_PER_FURTHER_OUTLIER = 20;

  /** By then the slowest averages have forgotten an event. */
  private static final double MEMORY_SECONDS = 16;

  /** Closer than this, two moments are one. */
  private static final double JOIN_SECONDS = 2;

  private final PeakTable table;
  private final List<Tolerances> tolerances;
  private final List<Part> outlying;
  private final PeakTable ordinary;

  OutlierSearch(PeakTable table) {
    this.table = table;
    tolerances = table.statistics().stream().map(Tolerances::of).toList();
    List<Part> parts = table.parts();
    int most =
        Math.min(parts.size() / 3, Math.max(FEW_PARTS, parts.size() / PARTS_PER_FURTHER_OUTLIER));
    double[] excesses = new double[parts.size()];
    IntStream.range(0, table.statistics().size()).forEach(s -> noteExcesses(s, most, excesses));
    List<Integer> worst =
        IntStream.range(0, parts.size())
            .filter(part -> excesses[part] > 1)
            .boxed()
            .sorted(Comparator.comparingDouble(part -> -excesses[part]))
            .limit(most)
            .toList();
    outlying = worst.stream().map(parts::get).toList();
    ordinary =
        table.with(
            IntStream.range(0, parts.size())
                .filter(part -> !worst.contains(part))
                .mapToObj(parts::get)
                .toList());
  }

  /** The outliers of {@code runs} under the default statistics of {@code scores}, run by run. */
  public static List<Outlier> in(
      List<? extends ScoredRun> runs, Set<ScoreKind> scores, double rateHz) {
    return new OutlierSearch(PeakTable.of(scores, rateHz, runs)).locate(runs);
  }

  /**
   * The parts that hold none of {@code outliers}, since the rest of one that does may be affected
   * too. Nor do they hold the blocks of a next part in which the averages still remember one.
   */
  PeakTable without(List<Outlier> outliers) {
    List<Part> parts = new ArrayList<>();
    for (Part part : ordinary.parts()) {
      List<PeakTable.Block> kept =
          part.blocks().stream()
              .filter(
                  block ->
                      outliers.stream()
                          .noneMatch(
                              o ->
                                  o.run() == part.run()
                                      && block.hasPeakWithin(
                                          o.fromSeconds(), o.toSeconds() + MEMORY_SECONDS)))
              .toList();
      if (!kept.isEmpty()) {
        parts.add(new Part(part.run(), part.recording(), kept));
      }
    }
    // A very short recording can lie wholly within that memory.
    return parts.size() > FEW_PARTS ? ordinary.with(parts) : ordinary;
  }

  /** Goes once more through those of the table's {@code runs} that stand out, to say where. */
  List<Outlier> locate(List<? extends ScoredRun> runs) {
    double[][] usual =
        IntStream.range(0, table.statistics().size())
            .mapToObj(this::highestOrdinary)
            .toArray(double[][]::new);
    List<Outlier> outliers = new ArrayList<>();
    for (int run : outlying.stream().mapToInt(Part::run).distinct().sorted().toArray()) {
      List<RunningStatistic> running = table.start();
      runs.get(run)
          .forEach(
              (scores, seconds) ->
                  outlierAt(run, seconds, scores, running, usual)
                      .ifPresent(found -> append(outliers, found)));
    }
    return outliers;
  }

  /**
   * Notes by how much the few highest parts clear the factor, if there is such a gap below them.
   */
  private void noteExcesses(int s, int most, double[] excesses) {
    Tolerances own = tolerances.get(s);
    List<double[]> peaks = table.parts().stream().map(part -> part.highest(s)).toList();
    for (int c = 0; c < peaks.get(0).length; c++) {
      int channel = c;
      double[] ofParts = peaks.stream().mapToDouble(p -> own.floored(p[channel])).toArray();
      double[] ascending = Arrays.stream(ofParts).sorted().toArray();
      for (int above = ascending.length - most; above < ascending.length; above++) {
        double fence = own.outlierFactor() * ascending[above - 1];
        if (ascending[above] > fence) {
          Arrays.setAll(excesses, part -> Math.max(excesses[part], ofParts[part] / fence));
        }
      }
    }
  }

  private double[] highestOrdinary(int s) {
    double[] highest = ordinary.parts().get(0).highest(s);
    for (Part part : ordinary.parts()) {
      double[] peaks = part.highest(s);
      Arrays.setAll(highest, c -> tolerances.get(s).floored(Math.max(highest[c], peaks[c])));
    }
    return highest;
  }

  private Optional<Outlier> outlierAt(
      int run, double seconds, Scores scores, List<RunningStatistic> running, double[][] usual) {
    double worstRatio = 0;
    OptionalInt suspect = OptionalInt.empty();
    double suspectRatio = 0;
    for (int s = 0; s < running.size(); s++) {
      Statistic statistic = table.statistics().get(s);
      double[] values = running.get(s).add(scores);
      for (int c = 0; c < values.length; c++) {
        double ratio = values[c] / usual[s][c];
        worstRatio =
            ratio > tolerances.get(s).outlierFactor() ? Math.max(worstRatio, ratio) : worstRatio;
        if (statistic.isOfEachChannel() && ratio >= suspectRatio) {
          suspect = OptionalInt.of(c);
          suspectRatio = ratio;
        }
      }
    }
    return worstRatio == 0
        ? Optional.empty()
        : Optional.of(new Outlier(run, seconds, seconds, suspect, worstRatio));
  }

  private static void append(List<Outlier> outliers, Outlier next) {
    int end = outliers.size() - 1;
    if (end < 0
        || outliers.get(end).run() != next.run()
        || next.fromSeconds() - outliers.get(end).toSeconds() > JOIN_SECONDS) {
      outliers.add(next);
      return;
    }
    Outlier last = outliers.get(end);
    Outlier worse = next.ratio() > last.ratio() ? next : last;
    outliers.set(
        end,
        new Outlier(
            last.run(), last.fromSeconds(), next.toSeconds(), worse.channel(), worse.ratio()));
  }
}
