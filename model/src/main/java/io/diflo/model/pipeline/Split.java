package io.diflo.model.pipeline;

import io.diflo.model.signal.Series;
import io.diflo.model.window.WindowSpec;
import io.diflo.msgs.error.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** Normal runs, parted into those that train a model and those that calibrate it. */
public record Split(List<Series> training, List<Series> calibration) {
  private static final double HELD_OUT = 1.0 / 3;
  private static final double LEAST_HELD_OUT = 0.1;
  private static final double MOST_HELD_OUT = 0.6;
  private static final int MIN_TRAINING_WINDOWS = 100;

  /**
   * Holds out a third of the runs, spread evenly over the list. Where that cannot work, with one
   * run or with very unequal ones, it holds out the last third of each run, after a gap.
   *
   * @throws BadInputException if too little is left to train on
   */
  public static Split of(List<Series> runs, WindowSpec windowSpec) {
    Split split = byRun(runs);
    double share = (double) ticks(split.calibration) / ticks(runs);
    if (share < LEAST_HELD_OUT || share > MOST_HELD_OUT) {
      split = inTime(runs, windowSpec);
    }
    int windows =
        split.training.stream().mapToInt(run -> NormalRuns.windows(run, windowSpec)).sum();
    if (windows < MIN_TRAINING_WINDOWS) {
      throw new BadInputException(
          "%s is too short to train on: %d windows, where at least %d are needed"
              .formatted(runs.get(0).recording().name(), windows, MIN_TRAINING_WINDOWS));
    }
    return split;
  }

  private static Split byRun(List<Series> runs) {
    Split split = new Split(new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < runs.size(); i++) {
      boolean heldOut = Math.round((i + 1) * HELD_OUT) > Math.round(i * HELD_OUT);
      (heldOut ? split.calibration : split.training).add(runs.get(i));
    }
    return split;
  }

  private static Split inTime(List<Series> runs, WindowSpec windowSpec) {
    Split split = new Split(new ArrayList<>(), new ArrayList<>());
    for (Series run : runs) {
      int end = run.ticks().size();
      int cut = (int) (end * (1 - HELD_OUT));
      split.training.add(run.part(0, cut));
      split.calibration.add(run.part(Math.min(end, cut + windowSpec.horizonTicks()), end));
    }
    split.training.removeIf(part -> NormalRuns.windows(part, windowSpec) == 0);
    split.calibration.removeIf(part -> NormalRuns.scores(part, windowSpec) == 0);
    return split;
  }

  private static long ticks(List<Series> runs) {
    return runs.stream().mapToLong(run -> run.ticks().size()).sum();
  }
}
