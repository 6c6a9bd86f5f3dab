package io.diflo.model.trainer;

import io.diflo.model.flow.VectorField;
import java.util.List;
import java.util.function.UnaryOperator;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * Mines negative conditions by projected gradient ascent on the flow-matching error (Eq. 7).
 *
 * @param radius ε, in the L∞ norm
 * @param steps K
 */
public record Pgd(double radius, int steps) {
  /** For a training that mines no negatives. */
  public static final Pgd NONE = new Pgd(0, 0);

  /** K steps of ε/K cannot leave the ball, so only the data's domain needs a projection. */
  Operand<TFloat32> mine(
      Ops tf,
      VectorField field,
      Coupling coupling,
      Operand<TFloat32> conditions,
      UnaryOperator<Operand<TFloat32>> confine) {
    Operand<TFloat32> c = tf.stopGradient(conditions);
    for (int k = 0; k < steps; k++) {
      var residual = tf.math.sub(coupling.velocityOf(field.given(c)), coupling.u());
      var error = tf.sum(tf.math.square(residual), tf.array(0, 1));
      Operand<TFloat32> ascent = tf.math.sign(tf.gradients(error, List.of(c)).<TFloat32>dy(0));
      var step = tf.math.mul(ascent, tf.constant((float) (radius / steps)));
      c = tf.stopGradient(confine.apply(tf.math.add(c, step)));
    }
    return c;
  }
}
