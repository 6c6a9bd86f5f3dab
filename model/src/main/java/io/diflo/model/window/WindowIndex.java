package io.diflo.model.window;

import io.diflo.model.signal.Stretch;
import io.diflo.model.signal.Tick;
import java.util.List;

/**
 * An unbroken run of samples that gives, in constant time, the window that a {@link History} of any
 * age would hold at any tick. A node can start in mid-run, so training needs every age.
 */
public final class WindowIndex {
  /** The averages are kept at every so many ticks, and carried on from there when asked for. */
  private static final int SPACING_TICKS = 16;

  private final FeatureLayout layout;
  private final List<MovingAverage> averages;
  private final int[] predicted;
  private final Stretch samples;

  /** One block of channels for each average, after 0, 1, 2 … spacings. */
  private final double[][] keptLevels;

  public WindowIndex(FeatureLayout layout, List<Tick.Sample> samples) {
    this.layout = layout;
    this.samples = Stretch.copyOf(samples);
    averages = layout.windowSpec().averages();
    predicted = layout.predictedIndices();
    keptLevels = new double[samples.size() / SPACING_TICKS + 1][];
    keptLevels[0] = new double[averages.size() * layout.channelCount()];
    for (int i = 1; i < keptLevels.length; i++) {
      keptLevels[i] = carriedOn(i - 1, SPACING_TICKS);
    }
  }

  /** What an index takes for each tick, besides the tick itself. */
  public static long bytesPerTick(WindowSpec spec, int channels) {
    return (long) spec.averageSeconds().size() * channels * Double.BYTES / SPACING_TICKS + 1;
  }

  /** The first tick with a whole history behind it. */
  public int firstTick() {
    return layout.windowSpec().historyTicks() - 1;
  }

  /** How many ticks, from the first on, also have a whole horizon ahead. */
  public int windows() {
    return Math.max(0, samples.size() - firstTick() - layout.windowSpec().horizonTicks());
  }

  /**
   * The field's condition at {@code tick} for a history that has seen the last {@code age} samples.
   */
  public float[] condition(int tick, int age) {
    return condition(tick, age, new double[layout.channelCount()]);
  }

  /** The same, had every scaled sample been greater by {@code offset}. */
  public float[] condition(int tick, int age, double[] offset) {
    float[] condition = new float[layout.fieldFeatures()];
    int i = 0;
    double[] now = levelsAfter(tick + 1);
    double[] unseen = levelsAfter(tick + 1 - age);
    for (MovingAverage average : averages) {
      double remainder = average.remainderAfter(age);
      for (int c = 0; c < offset.length; c++, i++) {
        condition[i] = (float) (now[i] - remainder * unseen[i] + (1 - remainder) * offset[c]);
      }
    }
    for (int lag : layout.windowSpec().lagTicks()) {
      for (int c = 0; c < offset.length; c++) {
        condition[i++] = (float) (scaled(tick - lag, c) + offset[c]);
      }
    }
    return condition;
  }

  /** How the predicted channels change from {@code tick} to each point of the horizon. */
  public float[] target(int tick) {
    List<Integer> leads = layout.windowSpec().leadTicks();
    float[] target = new float[leads.size() * predicted.length];
    double[] now = layout.scaling().apply(samples.get(tick).values());
    int i = 0;
    for (int lead : leads) {
      for (int c : predicted) {
        target[i++] = (float) (scaled(tick + lead, c) - now[c]);
      }
    }
    return target;
  }

  private double[] levelsAfter(int ticks) {
    return carriedOn(ticks / SPACING_TICKS, ticks % SPACING_TICKS);
  }

  /** The levels so many {@code ticks} after those that were kept under {@code index}. */
  private double[] carriedOn(int index, int ticks) {
    double[] levels = keptLevels[index].clone();
    double[] scaled = new double[layout.channelCount()];
    for (int tick = index * SPACING_TICKS; tick < index * SPACING_TICKS + ticks; tick++) {
      for (int c = 0; c < scaled.length; c++) {
        scaled[c] = scaled(tick, c);
      }
      int i = 0;
      for (MovingAverage average : averages) {
        for (int c = 0; c < scaled.length; c++, i++) {
          levels[i] = average.advance(levels[i], scaled[c]);
        }
      }
    }
    return levels;
  }

  private double scaled(int tick, int channel) {
    return layout.scaling().apply(samples.value(tick, channel), channel);
  }
}
