package io.diflo.paper.spiral;

import io.diflo.model.flow.Mlp;
import io.diflo.model.flow.VectorField;
import io.diflo.model.flow.Weights;
import io.diflo.paper.experiment.UnitRangeNetwork;
import java.util.List;
import java.util.SplittableRandom;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * A narrow perceptron that learns the spiral in seconds. It sees points through random Fourier
 * features, since a plain one is slow to learn so thin a manifold.
 *
 * @param stateFrequencies for a target that is one point of the spiral, whose state needs them too
 */
record FourierNetwork(Mlp mlp, int targets, int spareDimensions, int stateFrequencies)
    implements UnitRangeNetwork {
  private static final int CONDITION_FREQUENCIES = 32;

  /** The standard deviation of all frequencies, in radians per unit. */
  private static final double BANDWIDTH = 8;

  @Override
  public int features() {
    return 2;
  }

  @Override
  public int dimensions() {
    return targets + spareDimensions;
  }

  @Override
  public VectorField field(Ops tf, Weights parameters) {
    int inputs = features() + 2 * (CONDITION_FREQUENCIES + stateFrequencies);
    VectorField perceptron = mlp.field(tf, parameters, inputs, dimensions());
    return c -> {
      var condition =
          tf.concat(List.of(c, fourierFeatures(tf, c, CONDITION_FREQUENCIES)), tf.constant(1));
      if (stateFrequencies == 0) {
        return perceptron.given(condition);
      }
      return (x, t) -> {
        var point = tf.slice(x, tf.array(0, 0), tf.array(-1, 2));
        var both =
            tf.concat(
                List.of(condition, fourierFeatures(tf, point, stateFrequencies)), tf.constant(1));
        return perceptron.given(both).at(x, t);
      };
    };
  }

  private static Operand<TFloat32> fourierFeatures(Ops tf, Operand<TFloat32> points, int count) {
    var random = new SplittableRandom(0);
    float[][] frequencies = new float[2][count];
    for (float[] axis : frequencies) {
      for (int i = 0; i < count; i++) {
        axis[i] = (float) (BANDWIDTH * random.nextGaussian());
      }
    }
    var phase = tf.linalg.matMul(points, tf.constant(frequencies));
    return tf.concat(List.of(tf.math.sin(phase), tf.math.cos(phase)), tf.constant(1));
  }
}
