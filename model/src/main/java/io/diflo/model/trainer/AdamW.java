package io.diflo.model.trainer;

import java.util.ArrayList;
import java.util.List;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Variable;
import org.tensorflow.types.TFloat32;

/**
 * Adam with decoupled weight decay, on clipped gradients.
 *
 * @param beta2 β₂, the decay of the second-moment estimate
 * @param clipNorm the largest global norm of the gradients
 */
public record AdamW(double weightDecay, double beta2, double clipNorm) {
  /** Adam's customary β₂. */
  public static final double DEFAULT_BETA2 = 0.999;

  private static final float BETA1 = 0.9f;
  private static final float EPSILON = 1e-8f;

  /**
   * Applies one update, and returns the updated weights.
   *
   * @param count which update this is, from 1
   */
  List<Operand<TFloat32>> update(
      Ops tf,
      List<Operand<TFloat32>> gradients,
      Variables variables,
      Operand<TFloat32> rate,
      Operand<TFloat32> count) {
    List<Variable<TFloat32>> weights = variables.weights();
    // Every update depends on this factor, so none runs before all gradients are computed.
    var clip = clipFactor(tf, gradients);
    var decay = tf.math.mul(rate, tf.constant((float) weightDecay));
    var beta1 = tf.constant(BETA1);
    var beta2 = tf.constant((float) this.beta2);
    List<Operand<TFloat32>> updates = new ArrayList<>();
    for (int i = 0; i < weights.size(); i++) {
      Variable<TFloat32> weight = weights.get(i);
      var gradient = tf.math.mul(gradients.get(i), clip);
      var decayed =
          tf.withControlDependencies(gradient).train.applyGradientDescent(weight, decay, weight);
      updates.add(
          tf.train.applyAdam(
              decayed,
              variables.slot(weight, "mean"),
              variables.slot(weight, "variance"),
              tf.math.pow(beta1, count),
              tf.math.pow(beta2, count),
              rate,
              beta1,
              beta2,
              tf.constant(EPSILON),
              gradient));
    }
    return updates;
  }

  private Operand<TFloat32> clipFactor(Ops tf, List<Operand<TFloat32>> gradients) {
    List<Operand<TFloat32>> halfSquares = new ArrayList<>();
    gradients.forEach(gradient -> halfSquares.add(tf.nn.l2Loss(gradient)));
    var norm = tf.math.sqrt(tf.math.mul(tf.math.addN(halfSquares), tf.constant(2f)));
    var limit = tf.constant((float) clipNorm);
    return tf.math.div(limit, tf.math.maximum(norm, limit));
  }
}
