package io.diflo.model.prediction;

import java.util.List;
import java.util.stream.IntStream;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * A condition as differences from its newest sample, followed by that sample, all standardized.
 * Consecutive samples are nearly equal, and what happens next shows in how they differ.
 */
final class Differences {
  /** Keeps a channel that is constant from dividing by zero. */
  private static final double MIN_DEVIATION = 1e-6;

  private final int channels;

  /** Where the newest sample starts: it is a condition's last block of channels. */
  private final int newest;

  private final float[] mean;
  private final float[] gain;

  Differences(List<float[]> conditions, int channels) {
    this.channels = channels;
    int features = conditions.get(0).length;
    newest = features - channels;
    mean = new float[features];
    gain = new float[features];
    for (int i = 0; i < features; i++) {
      int feature = i;
      if (feature >= newest) {
        mean[i] = (float) conditions.stream().mapToDouble(c -> c[feature]).average().orElseThrow();
      }
      double squares = conditions.stream().mapToDouble(c -> Math.pow(centred(c, feature), 2)).sum();
      gain[i] = (float) (1 / (Math.sqrt(squares / conditions.size()) + MIN_DEVIATION));
    }
  }

  int size() {
    return gain.length;
  }

  /** The features that hold the differences of one channel. */
  int[] of(int channel) {
    return IntStream.iterate(channel, i -> i < newest, i -> i + channels).toArray();
  }

  float[] apply(float[] condition) {
    float[] differences = new float[size()];
    for (int i = 0; i < differences.length; i++) {
      differences[i] = centred(condition, i) * gain[i];
    }
    return differences;
  }

  Operand<TFloat32> apply(Ops tf, Operand<TFloat32> conditions) {
    // Entries of ±1 subtract exactly, which a matrix that also held the gains would not.
    float[][] subtraction = new float[size()][size()];
    for (int i = 0; i < size(); i++) {
      subtraction[i][i] = 1;
      if (i < newest) {
        subtraction[newest + i % channels][i] = -1;
      }
    }
    var raw = tf.linalg.matMul(conditions, tf.withName("subtraction").constant(subtraction));
    return tf.math.mul(
        tf.math.sub(raw, tf.withName("mean").constant(mean)), tf.withName("gain").constant(gain));
  }

  private float centred(float[] condition, int i) {
    return condition[i] - (i < newest ? condition[newest + i % channels] : mean[i]);
  }
}
