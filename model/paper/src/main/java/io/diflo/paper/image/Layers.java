package io.diflo.paper.image;

import io.diflo.model.flow.Weights;
import java.util.List;
import org.tensorflow.Operand;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Ops;
import org.tensorflow.op.math.Mean;
import org.tensorflow.op.train.BatchMatMul;
import org.tensorflow.types.TFloat32;

/**
 * The parts of a U-Net. Creating one declares its weights, and applying it adds its ops, so that
 * all passes of a step or a solve share the weights. Maps are [batch, side, side, channels].
 */
final class Layers {
  /** Keeps the variance of a linear layer's input. */
  private static final double UNIT_GAIN = Math.sqrt(3);

  /** For the last layer of a branch, so that the branch starts near zero. */
  static final double QUIET_GAIN = 0.2;

  private static final List<Long> UNIT_STRIDES = List.of(1L, 1L, 1L, 1L);
  private static final List<Long> HALVING = List.of(1L, 2L, 2L, 1L);

  /** A function from one tensor to another. */
  @FunctionalInterface
  interface Layer {
    Operand<TFloat32> apply(Operand<TFloat32> input);
  }

  /** A layer conditioned on a second tensor. Terms that depend only on that are computed once. */
  @FunctionalInterface
  interface Steered {
    Layer by(Operand<TFloat32> guide);
  }

  private final Ops tf;
  private final Weights parameters;
  private int declared;

  Layers(Ops tf, Weights parameters) {
    this.tf = tf;
    this.parameters = parameters;
  }

  Layer dense(int inputs, int outputs, double gain) {
    var weights = declare("dense", gain / Math.sqrt(inputs), inputs, outputs);
    var bias = declare("bias", 0, outputs);
    return x -> tf.nn.biasAdd(tf.linalg.matMul(x, weights), bias);
  }

  Layer convolution(int size, int inputs, int outputs) {
    return convolution(size, inputs, outputs, UNIT_GAIN);
  }

  Layer convolution(int size, int inputs, int outputs, double gain) {
    var filter = declare("filter", gain / (size * Math.sqrt(inputs)), size, size, inputs, outputs);
    var bias = declare("bias", 0, outputs);
    return x -> tf.nn.biasAdd(tf.nn.conv2d(x, filter, UNIT_STRIDES, "SAME"), bias);
  }

  /** Fourier features of t, [batch, 1], through a perceptron. */
  Layer timeEmbedding(int length) {
    float[] frequencies = new float[length / 2];
    for (int i = 0; i < frequencies.length; i++) {
      frequencies[i] = (float) Math.pow(100, (double) i / frequencies.length);
    }
    Layer first = dense(length, length, UNIT_GAIN);
    Layer second = dense(length, length, UNIT_GAIN);
    return t -> {
      var phase = tf.math.mul(t, tf.constant(frequencies));
      var features = tf.concat(List.of(tf.math.sin(phase), tf.math.cos(phase)), tf.constant(1));
      return silu(second.apply(silu(first.apply(features))));
    };
  }

  /** A residual block of the condition's encoder, without time conditioning. */
  Layer residual(int channels) {
    Layer first = convolution(3, channels, channels);
    Layer second = convolution(3, channels, channels, QUIET_GAIN);
    return x -> tf.math.add(x, second.apply(silu(first.apply(silu(x)))));
  }

  /** A residual block whose activations are scaled and shifted by the time embedding (FiLM). */
  Steered timedResidual(int inputs, int outputs, int embedding) {
    Layer first = convolution(3, inputs, outputs);
    Layer scale = dense(embedding, outputs, 1);
    Layer shift = dense(embedding, outputs, 1);
    Layer second = convolution(3, outputs, outputs, QUIET_GAIN);
    Layer skip = inputs == outputs ? x -> x : convolution(1, inputs, outputs);
    var perChannel = tf.array(-1, 1, 1, outputs);
    return time ->
        x -> {
          var gain = tf.reshape(tf.math.add(scale.apply(time), tf.constant(1f)), perChannel);
          var offset = tf.reshape(shift.apply(time), perChannel);
          var h = tf.math.add(tf.math.mul(first.apply(silu(x)), gain), offset);
          return tf.math.add(skip.apply(x), second.apply(silu(h)));
        };
  }

  /** Adds a learned positional embedding, without which attention is blind to position. */
  Layer placed(int side, int channels) {
    var places = declare("places", 1, 1, side, side, channels);
    return x -> tf.math.add(x, places);
  }

  /**
   * One head of attention from each pixel of a map to every pixel of a context, added to the map.
   */
  Steered crossAttention(int side, int channels, int contextSide, int contextChannels) {
    Layer located = placed(side, channels);
    Layer toQuery = convolution(1, channels, channels, UNIT_GAIN / Math.sqrt(channels));
    Layer toKey = convolution(1, contextChannels, channels);
    Layer toValue = convolution(1, contextChannels, channels);
    Layer out = convolution(1, channels, channels, QUIET_GAIN);
    var tokens = tf.array(-1, contextSide * contextSide, channels);
    return context -> {
      var keys = tf.reshape(toKey.apply(context), tokens);
      var values = tf.reshape(toValue.apply(context), tokens);
      return x -> {
        var queries =
            tf.reshape(toQuery.apply(located.apply(x)), tf.array(-1, side * side, channels));
        var affinities =
            tf.train.batchMatMul(queries, keys, TFloat32.class, BatchMatMul.adjY(true));
        var gathered = tf.train.batchMatMul(tf.nn.softmax(affinities), values, TFloat32.class);
        return tf.math.add(x, out.apply(tf.reshape(gathered, tf.array(-1, side, side, channels))));
      };
    };
  }

  /** Scales each map to a mean square under 1, so that no condition makes a path overflow. */
  Operand<TFloat32> bounded(Operand<TFloat32> map) {
    var power = tf.math.mean(tf.math.square(map), tf.array(1, 2, 3), Mean.keepDims(true));
    return tf.math.mul(map, tf.math.rsqrt(tf.math.add(power, tf.constant(1f))));
  }

  Operand<TFloat32> halved(Operand<TFloat32> map) {
    return tf.nn.avgPool(map, HALVING, HALVING, "VALID");
  }

  Operand<TFloat32> enlarged(Operand<TFloat32> map, int side) {
    return tf.image.resizeNearestNeighbor(map, tf.array(side, side));
  }

  Operand<TFloat32> stacked(Operand<TFloat32> map, Operand<TFloat32> other) {
    return tf.concat(List.of(map, other), tf.constant(3));
  }

  private Operand<TFloat32> silu(Operand<TFloat32> x) {
    return tf.math.mul(x, tf.math.sigmoid(x));
  }

  private Operand<TFloat32> declare(String kind, double bound, long... shape) {
    return parameters.declare(kind + declared++, Shape.of(shape), bound);
  }
}
