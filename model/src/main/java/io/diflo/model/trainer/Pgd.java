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
 * @param radius ε
 * @param steps K
 * @param norm in which ε is measured
 */
public record Pgd(double radius, int steps, Norm norm) {
  /** For a training that mines no negatives. */
  public static final Pgd NONE = new Pgd(0, 0);

  /** The shape of the ball that is searched. A checkpoint's key holds it, as JSON. */
  public interface Norm {
    /**
     * The perturbation of norm 1 that goes furthest along {@code gradient}.
     *
     * @param conditions the batch of valid conditions, [batch, features] like the gradient
     */
    Operand<TFloat32> steepestAscent(
        Ops tf, Operand<TFloat32> conditions, Operand<TFloat32> gradient);
  }

  private enum PaperNorm implements Norm {
    L_INFINITY;

    @Override
    public Operand<TFloat32> steepestAscent(
        Ops tf, Operand<TFloat32> conditions, Operand<TFloat32> gradient) {
      return tf.math.sign(gradient);
    }
  }

  /** In the L∞ norm, as in the paper. */
  public Pgd(double radius, int steps) {
    this(radius, steps, PaperNorm.L_INFINITY);
  }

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
      var ascent = norm.steepestAscent(tf, conditions, tf.gradients(error, List.of(c)).dy(0));
      var step = tf.math.mul(ascent, tf.constant((float) (radius / steps)));
      c = tf.stopGradient(confine.apply(tf.math.add(c, step)));
    }
    return c;
  }
}
