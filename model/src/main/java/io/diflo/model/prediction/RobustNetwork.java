package io.diflo.model.prediction;

import io.diflo.model.flow.Dense;
import io.diflo.model.flow.Weights;
import java.util.List;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * A perceptron that predicts each target's most likely change, and the size of its error. A robot
 * mostly holds its course, and now and then turns without warning. A least-squares forecast always
 * allows for a part of that turn; under this robust loss, the forecast holds the course.
 *
 * <p>Both tensors are [batch, targets], in units of {@link Autoregression#errors}.
 */
record RobustNetwork(Operand<TFloat32> change, Operand<TFloat32> logSpread) {
  private static final int WIDTH = 64;

  /** The inputs are clipped, so that the outputs stay sane far off the training data. */
  private static final float INPUT_DEVIATIONS = 5;

  /** The spread stays within e to this power of the linear forecast's error. */
  private static final float LOG_SPREAD_BOUND = 3;

  private static final double QUIET_GAIN = 0.1;

  /** Builds the network. It damps or amplifies the forecast {@code linear}, and adds to it. */
  static RobustNetwork of(
      Ops tf, Weights weights, Operand<TFloat32> differences, Operand<TFloat32> linear) {
    int features = (int) differences.shape().get(1);
    int targets = (int) linear.shape().get(1);
    var inputs =
        tf.clipByValue(differences, tf.constant(-INPUT_DEVIATIONS), tf.constant(INPUT_DEVIATIONS));
    var first = Dense.declare(weights, "input", features, WIDTH, 1).apply(tf, inputs);
    var second = Dense.declare(weights, "hidden", WIDTH, WIDTH, 1).apply(tf, Dense.silu(tf, first));
    var last = Dense.silu(tf, second);
    var gain = Dense.declare(weights, "gain", WIDTH, targets, QUIET_GAIN).apply(tf, last);
    var shift = Dense.declare(weights, "shift", WIDTH, targets, QUIET_GAIN).apply(tf, last);
    var spread = Dense.declare(weights, "spread", WIDTH, targets, QUIET_GAIN).apply(tf, last);
    return new RobustNetwork(
        tf.math.add(tf.math.add(linear, tf.math.mul(linear, tf.math.tanh(gain))), shift),
        Dense.softClip(tf, spread, LOG_SPREAD_BOUND));
  }

  /**
   * The spread is fitted by Laplace's likelihood, and the change by 2 log(1 + |error| / spread).
   */
  Operand<TFloat32> loss(Ops tf, Operand<TFloat32> actual) {
    var error = tf.math.abs(tf.math.sub(actual, change));
    var spread = tf.math.exp(logSpread);
    var ofSpread = tf.math.add(tf.math.div(tf.stopGradient(error), spread), logSpread);
    var ofChange = tf.math.log1p(tf.math.div(error, tf.stopGradient(spread)));
    return tf.math.mean(tf.math.addN(List.of(ofSpread, ofChange, ofChange)), tf.array(0, 1));
  }
}
