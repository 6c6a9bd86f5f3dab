package io.diflo.model.window;

import io.diflo.model.signal.Tick;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Remembers just enough of the ticks that go by to make a window of the newest. */
public final class History {
  private final FeatureLayout layout;
  private final List<MovingAverage> averages;
  private final double[][] levels;
  private final double[][] recent;
  private long age;

  public History(FeatureLayout layout) {
    this.layout = layout;
    averages = layout.windowSpec().averages();
    levels = new double[averages.size()][layout.channelCount()];
    recent = new double[layout.windowSpec().historyTicks()][];
  }

  /** The window that ends at {@code tick}, once a whole history has passed since the last gap. */
  public Optional<Window> add(Tick tick) {
    if (!(tick instanceof Tick.Sample sample)) {
      age = 0;
      Arrays.stream(levels).forEach(level -> Arrays.fill(level, 0));
      return Optional.empty();
    }
    double[] scaled = layout.scaling().apply(sample.values());
    for (int a = 0; a < levels.length; a++) {
      for (int c = 0; c < scaled.length; c++) {
        levels[a][c] = averages.get(a).advance(levels[a][c], scaled[c]);
      }
    }
    recent[Math.floorMod(++age, recent.length)] = scaled;
    return age < recent.length ? Optional.empty() : Optional.of(new Window(sample, condition()));
  }

  private float[] condition() {
    float[] condition = new float[layout.features()];
    int i = 0;
    for (double[] average : levels) {
      for (double value : average) {
        condition[i++] = (float) value;
      }
    }
    for (int lag : layout.windowSpec().lagTicks()) {
      for (double value : recent[Math.floorMod(age - lag, recent.length)]) {
        condition[i++] = (float) value;
      }
    }
    return condition;
  }
}
