package io.diflo.model.config;

import java.util.Arrays;

/** Up to 512 values of a signal, evenly spaced over one recording however long that is. */
final class RunSample {
  private static final int MAX_SIZE = 512;

  /** How far past its mean a signal must go, in standard deviations, for that to be a crossing. */
  private static final double CROSSING_DEVIATIONS = 0.5;

  /**
   * The shape of a signal in one recording.
   *
   * @param crossings how often it passes from one side of its mean to the other
   */
  record Summary(double mean, double variance, int crossings) {}

  private double[] values = new double[8];
  private int size;
  private long stride = 1;
  private long count;

  void add(double value) {
    if (count++ % stride != 0) {
      return;
    }
    if (size == MAX_SIZE) {
      size /= 2;
      stride *= 2;
      for (int i = 0; i < size; i++) {
        values[i] = values[2 * i];
      }
    } else if (size == values.length) {
      values = Arrays.copyOf(values, 2 * size);
    }
    values[size++] = value;
  }

  /** Of all the values that it was given. Signals with the same count have samples that line up. */
  long count() {
    return count;
  }

  double[] values() {
    return Arrays.copyOf(values, size);
  }

  Summary summary() {
    double mean = Arrays.stream(values, 0, size).average().orElse(0);
    double variance = variance(values());
    int crossings = 0;
    double side = 0;
    for (double value : values()) {
      if (Math.abs(value - mean) > CROSSING_DEVIATIONS * Math.sqrt(variance)) {
        crossings += side * (value - mean) < 0 ? 1 : 0;
        side = value - mean;
      }
    }
    return new Summary(mean, variance, crossings);
  }

  static double variance(double[] values) {
    double mean = Arrays.stream(values).average().orElse(0);
    return Arrays.stream(values).map(value -> (value - mean) * (value - mean)).average().orElse(0);
  }
}
