package io.diflo.model.pipeline;

import io.diflo.model.signal.Series;
import io.diflo.model.window.WindowSpec;
import io.diflo.msgs.error.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Normal runs in three folds, each of which is scored by a model of the other two.
 *
 * @param runs whole, where the folds may hold parts of them
 */
public record Folds(List<Series> runs, List<List<Series>> folds) {
  public static final int COUNT = 3;

  private static final double LEAST_SHARE = 0.1;
  private static final double MOST_SHARE = 0.6;
  private static final int MIN_TRAINING_WINDOWS = 100;

  /**
   * Deals the runs out in turn. Where that cannot work, with under three runs or very unequal ones,
   * it cuts each run into thirds with gaps between them.
   *
   * @param isAlwaysCut the runs that every fold must know a part of
   * @throws BadInputException if too little is left to train on
   */
  public static Folds of(List<Series> runs, WindowSpec windowSpec, Predicate<Series> isAlwaysCut) {
    Folds byRun = deal(runs, windowSpec, isAlwaysCut);
    boolean isEven =
        byRun.folds.stream()
            .mapToDouble(fold -> (double) ticks(fold) / ticks(runs))
            .allMatch(share -> share >= LEAST_SHARE && share <= MOST_SHARE);
    Folds inTime = deal(runs, windowSpec, run -> true);
    // Cutting costs each part a history and a horizon, which very short runs cannot spare.
    List<Folds> preferred = isEven ? List.of(byRun) : List.of(inTime, byRun);
    return preferred.stream()
        .filter(folds -> folds.folds.stream().noneMatch(List::isEmpty))
        .filter(folds -> folds.fewestWindows(windowSpec) >= MIN_TRAINING_WINDOWS)
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "%s is too short to train on: %d windows, where at least %d are needed"
                        .formatted(
                            runs.get(0).recording().name(),
                            preferred.get(0).fewestWindows(windowSpec),
                            MIN_TRAINING_WINDOWS)));
  }

  /** The training windows of the fold's model that has the fewest. */
  private int fewestWindows(WindowSpec windowSpec) {
    return IntStream.range(0, COUNT)
        .map(
            fold ->
                without(fold).stream().mapToInt(run -> NormalRuns.windows(run, windowSpec)).sum())
        .min()
        .orElseThrow();
  }

  public List<Series> all() {
    return without(-1);
  }

  public List<Series> without(int fold) {
    return IntStream.range(0, COUNT)
        .filter(other -> other != fold)
        .mapToObj(folds::get)
        .flatMap(List::stream)
        .toList();
  }

  /** Three parts of {@code run}, with a horizon between each and the next. */
  static List<Series> thirdsOf(Series run, WindowSpec windowSpec) {
    long length = run.ticks().size();
    List<Series> parts = new ArrayList<>();
    for (int fold = 0; fold < COUNT; fold++) {
      int to = (int) (length * (fold + 1) / COUNT);
      int from = (int) (length * fold / COUNT) + (fold == 0 ? 0 : windowSpec.horizonTicks());
      parts.add(run.part(Math.min(from, to), to));
    }
    return parts;
  }

  private static Folds deal(List<Series> runs, WindowSpec windowSpec, Predicate<Series> isCut) {
    List<List<Series>> folds = Stream.<List<Series>>generate(ArrayList::new).limit(COUNT).toList();
    int next = 0;
    for (Series run : runs) {
      for (Series part : isCut.test(run) ? thirdsOf(run, windowSpec) : List.of(run)) {
        List<Series> fold = folds.get(next++ % COUNT);
        if (NormalRuns.scores(part, windowSpec) > 0) {
          fold.add(part);
        }
      }
    }
    return new Folds(runs, folds);
  }

  private static long ticks(List<Series> runs) {
    return runs.stream().mapToLong(run -> run.ticks().size()).sum();
  }
}
