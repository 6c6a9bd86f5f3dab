package io.diflo.model.flow;

import org.tensorflow.Operand;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/** A fully connected layer, without its activation. */
public record Dense(Operand<TFloat32> weights, Operand<TFloat32> bias) {
  /** Its initial weights are uniform in ±{@code gain}/√{@code inputs}. */
  public static Dense declare(Weights from, String name, int inputs, int outputs, double gain) {
    double bound = gain / Math.sqrt(inputs);
    return new Dense(
        from.declare(name + "_weights", Shape.of(inputs, outputs), bound),
        from.declare(name + "_bias", Shape.of(outputs), bound));
  }

  /** h·σ(h), the activation of every perceptron here. */
  public static Operand<TFloat32> silu(Ops tf, Operand<TFloat32> h) {
    return tf.math.mul(h, tf.math.sigmoid(h));
  }

  /** Nearly h while that is small, and always within ±{@code bound}. */
  public static Operand<TFloat32> softClip(Ops tf, Operand<TFloat32> h, float bound) {
    var limit = tf.constant(bound);
    return tf.math.mul(tf.math.tanh(tf.math.div(h, limit)), limit);
  }

  public Operand<TFloat32> apply(Ops tf, Operand<TFloat32> input) {
    return tf.nn.biasAdd(tf.linalg.matMul(input, weights), bias);
  }
}
