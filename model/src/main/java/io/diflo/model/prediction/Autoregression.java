package io.diflo.model.prediction;

import io.diflo.model.algebra.JointMoments;
import io.diflo.model.horizon.Affine;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * Two linear forecasts from {@link Differences}. Each channel's own history needs only seconds of
 * data. All channels together predict best where one nearly determines another, as a set point does
 * a joint. Both come in units of {@link #errors}.
 */
final class Autoregression {
  /** Next to none: held-out runs decide how far each forecast is trusted. */
  private static final double RIDGE_PENALTY = 1e-6;

  /** Where a relation between channels breaks, the fit to all of them may give anything. */
  private static final float MAX_CORRECTION = 3;

  private static final double MIN_ERROR = 1e-7;

  /** [feature][target], zero between different channels. */
  private final float[][] own;

  private final float[] errors;
  private final Affine correction;

  /**
   * Fits both to these windows.
   *
   * @param predicted where each predicted channel stands among all channels
   */
  Autoregression(
      Differences differences, List<float[]> conditions, List<float[]> targets, int[] predicted) {
    List<float[]> inputs = conditions.stream().map(differences::apply).toList();
    List<float[]> misses = targets.stream().map(float[]::clone).toList();
    errors = new float[targets.get(0).length];
    own = new float[differences.size()][errors.length];
    for (int c = 0; c < predicted.length; c++) {
      int[] leads =
          IntStream.iterate(c, j -> j < errors.length, j -> j + predicted.length).toArray();
      fitChannel(inputs, differences.of(predicted[c]), misses, leads);
    }
    correction = Affine.ridge(JointMoments.of(inputs, misses), RIDGE_PENALTY);
  }

  /** The root mean square error of each target's forecast from its own channel. */
  float[] errors() {
    return errors;
  }

  Operand<TFloat32> fromOwnChannel(Ops tf, Operand<TFloat32> differences) {
    return tf.linalg.matMul(differences, tf.withName("own").constant(own));
  }

  /** What all channels add to the forecast from a target's own. */
  Operand<TFloat32> correction(Ops tf, Operand<TFloat32> differences) {
    return tf.clipByValue(
        correction.apply(tf, differences),
        tf.constant(-MAX_CORRECTION),
        tf.constant(MAX_CORRECTION));
  }

  /** Fits these columns of {@code misses}, and leaves in them what the fit gets wrong. */
  private void fitChannel(List<float[]> inputs, int[] features, List<float[]> misses, int[] leads) {
    SimpleMatrix x = columns(inputs, features);
    SimpleMatrix y = columns(misses, leads);
    // There is no intercept, so that a channel at rest is predicted to stay.
    SimpleMatrix penalty =
        SimpleMatrix.identity(features.length).scale(RIDGE_PENALTY * inputs.size());
    SimpleMatrix weights = x.transpose().mult(x).plus(penalty).solve(x.transpose().mult(y));
    SimpleMatrix left = y.minus(x.mult(weights));
    for (int k = 0; k < leads.length; k++) {
      double error = MIN_ERROR + left.getColumn(k).normF() / Math.sqrt(inputs.size());
      errors[leads[k]] = (float) error;
      for (int f = 0; f < features.length; f++) {
        own[features[f]][leads[k]] = (float) (weights.get(f, k) / error);
      }
      for (int i = 0; i < misses.size(); i++) {
        misses.get(i)[leads[k]] = (float) (left.get(i, k) / error);
      }
    }
  }

  private static SimpleMatrix columns(List<float[]> rows, int[] columns) {
    return new SimpleMatrix(
        rows.stream()
            .map(row -> Arrays.stream(columns).mapToDouble(column -> row[column]).toArray())
            .toArray(double[][]::new));
  }
}
