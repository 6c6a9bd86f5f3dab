package io.diflo.paper.image;

import io.diflo.model.trainer.Pgd;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.op.linalg.MatMul;
import org.tensorflow.types.TFloat32;

/**
 * A norm under which PGD lightens and darkens smooth patches of a square grey image, and only where
 * the data varies. A perturbation is a coarse grid of weights, enlarged bilinearly and scaled by
 * each pixel's standard deviation over the batch. Its norm is the largest weight's magnitude.
 *
 * <p>PGD and the hinges both raise the error at a negative, so together they settle on the mark
 * that is easiest to recognize. In the L∞ norm that is a faint checkerboard or haze on a background
 * that is always black, and the field learns to reject little else. The grid rules out the
 * checkerboard, and the scaling the haze.
 *
 * @param side of the image, in pixels
 * @param gridSide the patches along a side
 */
public record PatchNorm(int side, int gridSide) implements Pgd.Norm {
  @Override
  public Operand<TFloat32> steepestAscent(
      Ops tf, Operand<TFloat32> conditions, Operand<TFloat32> gradient) {
    var centred = tf.math.sub(conditions, tf.math.mean(conditions, tf.constant(0)));
    var deviations = tf.math.sqrt(tf.math.mean(tf.math.square(centred), tf.constant(0)));
    var basis = tf.math.mul(tf.constant(patches()), deviations);
    var weights = tf.math.sign(tf.linalg.matMul(gradient, basis, MatMul.transposeB(true)));
    return tf.linalg.matMul(weights, basis);
  }

  /** [patches, pixels]. At each pixel they sum to 1. */
  private float[][] patches() {
    float[][] patches = new float[gridSide * gridSide][];
    for (int i = 0; i < patches.length; i++) {
      float[] grid = new float[patches.length];
      grid[i] = 1;
      patches[i] = Image.square(1, grid).resized(side).values();
    }
    return patches;
  }
}
