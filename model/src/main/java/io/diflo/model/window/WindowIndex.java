package io.diflo.model.window;

import io.diflo.model.signal.Tick;
import java.util.List;

/**
 * An unbroken run of samples that gives, in constant time, the window that a {@link History} of any
 * age would hold at any tick. A node can start in mid-run, so training needs every age.
 */
public final class WindowIndex {
  private final FeatureLayout layout;
  private final List<MovingAverage> averages;
  private final int[] predicted;
  private final double[][] scaled;

  /** [average][ticks taken in][channel]. */
  private final double[][][] levels;

  public WindowIndex(FeatureLayout layout, List<Tick.Sample> samples) {
    this.layout = layout;
    averages = layout.windowSpec().averages();
    predicted = layout.predictedIndices();
    scaled = samples.stream().map(s -> layout.scaling().apply(s.values())).toArray(double[][]::new);
    levels = new double[averages.size()][scaled.length + 1][layout.channelCount()];
    for (int a = 0; a < levels.length; a++) {
      for (int tick = 0; tick < scaled.length; tick++) {
        for (int c = 0; c < layout.channelCount(); c++) {
          levels[a][tick + 1][c] = averages.get(a).advance(levels[a][tick][c], scaled[tick][c]);
        }
      }
    }
  }

  /** The first tick with a whole history behind it. */
  public int firstTick() {
    return layout.windowSpec().historyTicks() - 1;
  }

  /** How many ticks, from the first on, also have a whole horizon ahead. */
  public int windows() {
    return Math.max(0, scaled.length - firstTick() - layout.windowSpec().horizonTicks());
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
    for (int a = 0; a < levels.length; a++) {
      double remainder = averages.get(a).remainderAfter(age);
      double[] now = levels[a][tick + 1];
      double[] unseen = levels[a][tick + 1 - age];
      for (int c = 0; c < now.length; c++) {
        condition[i++] = (float) (now[c] - remainder * unseen[c] + (1 - remainder) * offset[c]);
      }
    }
    for (int lag : layout.windowSpec().lagTicks()) {
      for (int c = 0; c < offset.length; c++) {
        condition[i++] = (float) (scaled[tick - lag][c] + offset[c]);
      }
    }
    return condition;
  }

  /** How the predicted channels change from {@code tick} to each point of the horizon. */
  public float[] target(int tick) {
    List<Integer> leads = layout.windowSpec().leadTicks();
    float[] target = new float[leads.size() * predicted.length];
    int i = 0;
    for (int lead : leads) {
      for (int c : predicted) {
        target[i++] = (float) (scaled[tick + lead][c] - scaled[tick][c]);
      }
    }
    return target;
  }
}
