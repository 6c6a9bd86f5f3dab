package io.diflo.model.window;

import io.diflo.model.signal.Nanos;
import io.diflo.model.signal.Tick;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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
  private final int[] lagTicks;
  private final double[][] levels;
  private final double[][] recent;
  private final Tick.Sample[] recentSamples;
  private long age;
  private long lastReceivedNanos;

  public History(FeatureLayout layout) {
    this.layout = layout;
    WindowSpec spec = layout.windowSpec();
    averages = spec.averages();
    lagTicks =
        Stream.concat(spec.lagTicks().stream(), spec.residualLagTicks().stream())
            .mapToInt(lag -> lag)
            .toArray();
    levels = new double[averages.size()][layout.channelCount()];
    recent = new double[layout.windowSpec().historyTicks()][];
    recentSamples = new Tick.Sample[recent.length];
  }

  /** A history that goes on from where {@code other} stands, and leaves that as it is. */
  public History(History other) {
    layout = other.layout;
    averages = other.averages;
    lagTicks = other.lagTicks;
    levels = Stream.of(other.levels).map(double[]::clone).toArray(double[][]::new);
    recent = other.recent.clone();
    recentSamples = other.recentSamples.clone();
    age = other.age;
    lastReceivedNanos = other.lastReceivedNanos;
  }

  /** The window that ends at {@code tick}, once a whole history has passed since the last gap. */
  public Optional<Window> add(Tick tick) {
    return advance(tick)
        ? Optional.of(new Window((Tick.Sample) tick, condition()))
        : Optional.empty();
  }

  /** Takes {@code tick} in as {@link #add} does, and only says whether a window ends at it. */
  public boolean advance(Tick tick) {
    if (!(tick instanceof Tick.Sample sample)) {
      age = tick instanceof Tick.Gap ? 0 : age;
      return false;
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
    age++;
    recent[slot(0)] = scaled;
    recentSamples[slot(0)] = sample;
    return age >= recent.length;
  }

  /** Of the window that {@link #advance} has just found. */
  public float[] condition() {
    float[] condition = new float[layout.features()];
    int i = 0;
    for (double[] average : levels) {
      for (double value : average) {
        condition[i++] = (float) value;
      }
    }
    for (int lag : lagTicks) {
      for (double value : recent[slot(lag)]) {
        condition[i++] = (float) value;
      }
    }
    for (int c = 0; i < condition.length; c++) {
      condition[i++] = (float) logRoughness(c);
    }
    return condition;
  }

  /** The log of the root mean square change from message to message, in the channel's units. */
  private double logRoughness(int channel) {
    int ticks = layout.windowSpec().roughnessTicks();
    double power = 0;
    for (int lag = 0; lag < ticks; lag++) {
      power += recentSamples[slot(lag)].changePower(channel) / ticks;
    }
    return StrictMath.log(Math.sqrt(power) + layout.norms().get(channel).leastRoughness());
  }

  private int slot(int lag) {
    return Math.floorMod(age - lag, recent.length);
  }
}
