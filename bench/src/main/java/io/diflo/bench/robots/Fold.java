package io.diflo.bench.robots;

import io.diflo.calibration.Calibration;
import io.diflo.calibration.Calibrator;
import io.diflo.calibration.Margins;
import io.diflo.model.horizon.BiasAugmentation;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.horizon.WindowPool;
import io.diflo.model.pipeline.Split;
import io.diflo.model.signal.Series;
import io.diflo.model.trainer.Examples;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.History;
import io.diflo.model.window.Scaling;
import io.diflo.model.window.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * One seed's view of a set, which every detector shares. A fifth of the normal runs, another for
 * each seed, is held out; the rest are split as {@code diflo train} splits them.
 *
 * @param sample training windows, for the detectors that are not trained in steps
 */
record Fold(
    long seed,
    FeatureLayout layout,
    Split split,
    List<Series> heldOut,
    List<Trial> trials,
    Examples.Batch sample) {
  private static final int ONE_IN = 5;
  private static final int SAMPLE_WINDOWS = 20_000;

  static Fold of(RobotSet set, int seed, Recipe recipe) {
    List<Series> heldOut = new ArrayList<>();
    List<Series> given = new ArrayList<>();
    for (int i = 0; i < set.normal().size(); i++) {
      Series run = set.normal().get((i + seed) % set.normal().size());
      (i % ONE_IN == 0 ? heldOut : given).add(run);
    }
    Split split = Split.of(given, set.setup().windowSpec());
    var layout =
        new FeatureLayout(
            set.setup().inputs(), set.setup().windowSpec(), Scaling.of(split.training()));
    List<Trial> trials = new ArrayList<>(set.faulty());
    heldOut.forEach(run -> trials.add(Trial.normal(run)));
    Examples.Batch sample =
        new WindowPool(layout, recipe, split.training())
            .sample(BiasAugmentation.NONE, seed, SAMPLE_WINDOWS);
    return new Fold(seed, layout, split, heldOut, trials, sample);
  }

  /** Calibrates {@code detector} as diflo is calibrated. */
  Calibration calibrate(Detector detector) {
    return new Calibrator(layout.windowSpec().rateHz(), OptionalDouble.empty(), Margins.DEFAULT)
        .calibrate(
            split.calibration().stream()
                .map(run -> detector.score(windows(run).stream().map(Window::condition).toList()))
                .toList());
  }

  /** The windows of {@code run}, as the monitor would make them. */
  List<Window> windows(Series run) {
    var history = new History(layout);
    return run.ticks().stream().flatMap(tick -> history.add(tick).stream()).toList();
  }
}
