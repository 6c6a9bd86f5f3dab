package io.diflo.model.window;

import io.diflo.model.signal.Nanos;
import io.diflo.model.signal.Tick;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Turns ticks into windows. After a gap the lags refill, so that no window shows a jump that the
 * robot never made. The moving averages keep their state across a dropout, or a flaky sensor would
 * hide a slow fault.
 */
public final class History {
  /**
   * After a longer gap the averages start afresh, as training has seen them do. The robot has moved
   * on by then, and old averages beside new samples would look like a fault.
   */
  private static final long MAX_GAP_NANOS = Nanos.of(2.5);

  private final FeatureLayout layout;
  private final List<MovingAverage> averages;
  private final double[][] levels;
  private final double[][] recent;
  private long age;
  private long lastReceivedNanos;

  public History(FeatureLayout layout) {
    this.layout = layout;
    averages = layout.windowSpec().averages();
    levels = new double[averages.size()][layout.channelCount()];
    recent = new double[layout.windowSpec().historyTicks()][];
  }

  /** The window that ends at {@code tick}, once a whole history has passed since the last gap. */
  public Optional<Window> add(Tick tick) {
    if (!(tick instanceof Tick.Sample sample)) {
      age = tick instanceof Tick.Gap ? 0 : age;
      return Optional.empty();
    }
    if (age == 0 && sample.at().receivedNanos() - lastReceivedNanos > MAX_GAP_NANOS) {
      Arrays.stream(levels).forEach(level -> Arrays.fill(level, 0));
    }
    lastReceivedNanos = sample.at().receivedNanos();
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
