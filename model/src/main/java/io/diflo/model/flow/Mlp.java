package io.diflo.model.flow;

import java.util.ArrayList;
import java.util.List;
import org.tensorflow.Operand;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * The paper's field for vector data (Appendix J.3): a SiLU perceptron on x, t and c. The first
 * layer is held as three matrices, so that the condition's term is computed once per solve.
 *
 * @param layers the number of hidden layers, at least 1
 * @param corrective whether it only corrects a base field. The weights from x and to the output
 *     then start small, so that the noise in x does not mask the condition.
 */
public record Mlp(int width, int layers, boolean corrective) {
  private static final int HARMONICS = 4;
  private static final int TIME_FEATURES = 1 + 2 * HARMONICS;

  // Initial weights are uniform in ±gain/√fan-in. With the usual gain of 1, the network stays
  // linear for most of a short run, and predicts no better than linear regression.
  private static final double HIDDEN_GAIN = 2.4;
  private static final double CONDITION_GAIN = 2;
  private static final double TIME_GAIN = 0.25;
  private static final double CORRECTIVE_GAIN = 0.1;

  /**
   * The field from conditions of length {@code features} to states of length {@code dimensions}.
   */
  public VectorField field(Ops tf, Weights parameters, int features, int dimensions) {
    double edgeGain = corrective ? CORRECTIVE_GAIN : 1;
    var fromState =
        parameters.declare("state", Shape.of(dimensions, width), edgeGain / Math.sqrt(dimensions));
    var fromTime =
        parameters.declare(
            "time", Shape.of(TIME_FEATURES, width), TIME_GAIN / Math.sqrt(TIME_FEATURES));
    var fromCondition = Dense.declare(parameters, "condition", features, width, CONDITION_GAIN);
    List<Dense> rest = new ArrayList<>();
    for (int i = 1; i <= layers; i++) {
      int outputs = i < layers ? width : dimensions;
      rest.add(
          Dense.declare(
              parameters, "layer" + i, width, outputs, i < layers ? HIDDEN_GAIN : edgeGain));
    }
    return c -> {
      var conditioned = fromCondition.apply(tf, c);
      return (x, t) -> {
        var timed = tf.math.add(conditioned, tf.linalg.matMul(timeFeatures(tf, t), fromTime));
        Operand<TFloat32> h = tf.math.add(timed, tf.linalg.matMul(x, fromState));
        for (Dense layer : rest) {
          h = layer.apply(tf, Dense.silu(tf, h));
        }
        return h;
      };
    };
  }

  private static Operand<TFloat32> timeFeatures(Ops tf, Operand<TFloat32> t) {
    float[] frequencies = new float[HARMONICS];
    for (int i = 0; i < HARMONICS; i++) {
      frequencies[i] = (float) (Math.PI * (i + 1));
    }
    var phase = tf.math.mul(t, tf.constant(frequencies));
    return tf.concat(List.of(t, tf.math.sin(phase), tf.math.cos(phase)), tf.constant(1));
  }
}
