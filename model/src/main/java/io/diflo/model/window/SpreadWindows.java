package io.diflo.model.window;

import io.diflo.model.signal.Series;
import io.diflo.model.signal.Tick;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Windows spread evenly over some runs, each with what then happened.
 *
 * @param conditions with zeros for the residuals' features, which no prediction reads
 */
public record SpreadWindows(List<float[]> conditions, List<float[]> targets) {

  /** About {@code most} of them, or all if there are fewer. */
  public static SpreadWindows of(FeatureLayout layout, List<Series> runs, int most) {
    var windows = new SpreadWindows(new ArrayList<>(), new ArrayList<>());
    int stride = 1 + runs.stream().mapToInt(run -> run.ticks().size()).sum() / most;
    for (Series run : runs) {
      for (List<Tick.Sample> samples : run.stretches()) {
        var stretch = new WindowIndex(layout, samples);
        for (int i = 0; i < stretch.windows(); i += stride) {
          int tick = stretch.firstTick() + i;
          windows.conditions.add(
              Arrays.copyOf(stretch.condition(tick, tick + 1), layout.features()));
          windows.targets.add(stretch.target(tick));
        }
      }
    }
    return windows;
  }

  public int size() {
    return targets.size();
  }
}
