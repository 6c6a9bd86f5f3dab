package io.diflo.model.flow;

import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * The exact flow-matching field from N(0, I) to N(0, σ²I). A network that is added to it learns
 * only the residual. Without it, a narrow network spends most of its width on passing x through.
 */
public record GaussianBase(double sigma) {
  /** This field plus {@code correction}. */
  public VectorField plus(Ops tf, VectorField correction) {
    return c -> {
      Velocity corrected = correction.given(c);
      return (x, t) -> tf.math.add(tf.math.mul(x, gain(tf, t)), corrected.at(x, t));
    };
  }

  /** E[x₁ − x₀ | x_t] = x_t · (tσ² − (1 − t)) / (t²σ² + (1 − t)²). */
  private Operand<TFloat32> gain(Ops tf, Operand<TFloat32> t) {
    var remaining = tf.math.sub(tf.constant(1f), t);
    var spread = tf.math.mul(t, tf.constant((float) (sigma * sigma)));
    return tf.math.div(
        tf.math.sub(spread, remaining),
        tf.math.add(tf.math.mul(t, spread), tf.math.square(remaining)));
  }
}
