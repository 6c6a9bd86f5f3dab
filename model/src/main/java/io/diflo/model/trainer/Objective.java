package io.diflo.model.trainer;

import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * The DiFlo loss (Eq. 4 to 6). Throughout, u is the optimal velocity, v the field under a valid
 * condition and w the field under a negative one, each [batch, dimensions].
 *
 * @param repel λ and m_r
 * @param curve β and m_c
 * @param spareDimensions how many of the last dimensions are always zero in the data. The hinges
 *     act on those alone, so that the path bends there and an unusual input does not ruin the
 *     prediction. With none, they act on every dimension, as in the paper.
 */
public record Objective(Hinge repel, Hinge curve, int spareDimensions) {
  /** Plain conditional flow matching, without the contrastive terms. */
  public static final Objective FLOW_MATCHING = new Objective(Hinge.OFF, Hinge.OFF, 0);

  /** Keeps the gradient of a norm finite at zero. */
  private static final float NORM_EPSILON = 1e-12f;

  /** The three terms, each a scalar, and their weighted sum. */
  record Terms(
      Operand<TFloat32> flow,
      Operand<TFloat32> repel,
      Operand<TFloat32> curve,
      Operand<TFloat32> total) {}

  /** Without hinges this is plain flow matching, which needs no negatives. */
  boolean hasHinges() {
    return repel.weight() > 0 || curve.weight() > 0;
  }

  /** Eq. 6. */
  Terms loss(Ops tf, Operand<TFloat32> u, Operand<TFloat32> v, Operand<TFloat32> w) {
    var flow = flowLoss(tf, u, v);
    var repelLoss = repelLoss(tf, hinged(tf, u), hinged(tf, v), hinged(tf, w));
    var curveLoss = curveLoss(tf, hinged(tf, u), hinged(tf, v), hinged(tf, w));
    var hinges =
        tf.math.add(
            tf.math.mul(repelLoss, tf.constant((float) repel.weight())),
            tf.math.mul(curveLoss, tf.constant((float) curve.weight())));
    return new Terms(flow, repelLoss, curveLoss, tf.math.add(flow, hinges));
  }

  /** Eq. 3, as a mean over dimensions: the paper's sum would dominate the hinges in a short run. */
  private static Operand<TFloat32> flowLoss(Ops tf, Operand<TFloat32> u, Operand<TFloat32> v) {
    return tf.math.mean(tf.math.square(tf.math.sub(v, u)), tf.array(0, 1));
  }

  /** Eq. 4: Φ(‖u − v‖ − ‖u − w‖ + m_r). */
  private Operand<TFloat32> repelLoss(
      Ops tf, Operand<TFloat32> u, Operand<TFloat32> v, Operand<TFloat32> w) {
    return hinge(tf, norm(tf, tf.math.sub(u, v)), norm(tf, tf.math.sub(u, w)), repel.margin());
  }

  /** Eq. 5: Φ(d_cos(u, v) − d_cos(u, w) + m_c). */
  private Operand<TFloat32> curveLoss(
      Ops tf, Operand<TFloat32> u, Operand<TFloat32> v, Operand<TFloat32> w) {
    return hinge(tf, cosineDistance(tf, u, v), cosineDistance(tf, u, w), curve.margin());
  }

  private Operand<TFloat32> hinged(Ops tf, Operand<TFloat32> velocities) {
    if (spareDimensions == 0) {
      return velocities;
    }
    int first = (int) velocities.shape().get(1) - spareDimensions;
    return tf.slice(velocities, tf.array(0, first), tf.array(-1, spareDimensions));
  }

  private static Operand<TFloat32> hinge(
      Ops tf, Operand<TFloat32> valid, Operand<TFloat32> negative, double margin) {
    var shortfall = tf.math.add(tf.math.sub(valid, negative), tf.constant((float) margin));
    return tf.math.mean(tf.nn.relu(shortfall), tf.constant(0));
  }

  private static Operand<TFloat32> cosineDistance(
      Ops tf, Operand<TFloat32> a, Operand<TFloat32> b) {
    var cosine = tf.math.div(dot(tf, a, b), tf.math.mul(norm(tf, a), norm(tf, b)));
    return tf.math.sub(tf.constant(1f), cosine);
  }

  private static Operand<TFloat32> norm(Ops tf, Operand<TFloat32> a) {
    return tf.math.sqrt(tf.math.add(dot(tf, a, a), tf.constant(NORM_EPSILON)));
  }

  private static Operand<TFloat32> dot(Ops tf, Operand<TFloat32> a, Operand<TFloat32> b) {
    return tf.sum(tf.math.mul(a, b), tf.constant(1));
  }
}
