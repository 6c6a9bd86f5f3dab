package io.diflo.model.trainer;

import io.diflo.model.flow.Velocity;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * Points on the straight paths from noise to data (Algorithm 1, step 1).
 *
 * @param xt x_t = (1 − t)·x₀ + t·x₁, [batch, dimensions]
 * @param t [batch, 1]
 * @param u the optimal-transport velocity x₁ − x₀
 */
record Coupling(Operand<TFloat32> xt, Operand<TFloat32> t, Operand<TFloat32> u) {
  static Coupling of(Ops tf, Operand<TFloat32> x0, Operand<TFloat32> x1, Operand<TFloat32> t) {
    var u = tf.math.sub(x1, x0);
    return new Coupling(tf.math.add(x0, tf.math.mul(t, u)), t, u);
  }

  Operand<TFloat32> velocityOf(Velocity field) {
    return field.at(xt, t);
  }

  /** The same coupling of some of its rows. */
  Coupling of(Ops tf, RowRange rows) {
    return new Coupling(rows.of(tf, xt), rows.of(tf, t), rows.of(tf, u));
  }
}
