package io.diflo.bench.robots;

import io.diflo.model.pipeline.Folds;
import io.diflo.model.pipeline.PreparedRuns;
import io.diflo.model.signal.Series;
import io.diflo.model.window.FeatureLayout;
import java.util.ArrayList;
import java.util.List;

/**
 * One seed's view of a set, which every detector shares. A fifth of the normal runs, another for
 * each seed, is held out; the rest are prepared as {@code diflo train} prepares them.
 */
record SeedSplit(long seed, PreparedRuns prepared, List<Series> heldOut, List<Trial> trials) {
  static final int ONE_IN = 5;

  static SeedSplit of(RobotSet set, int seed) {
    List<Series> heldOut = new ArrayList<>();
    List<Series> given = new ArrayList<>();
    for (int i = 0; i < set.normal().size(); i++) {
      Series run = set.normal().get((i + seed) % set.normal().size());
      (i % ONE_IN == 0 ? heldOut : given).add(run);
    }

    List<Trial> trials = new ArrayList<>(set.faulty());
    heldOut.forEach(run -> trials.add(Trial.normal(run.recording())));
    return new SeedSplit(seed, PreparedRuns.of(set.training(), given), heldOut, trials);
  }

  FeatureLayout layout() {
    return prepared.layout();
  }

  Folds folds() {
    return prepared.folds();
  }
}
