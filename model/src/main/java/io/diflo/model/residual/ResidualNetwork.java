package io.diflo.model.residual;

import io.diflo.model.device.Device;
import io.diflo.model.flow.Dense;
import io.diflo.model.flow.Residuals;
import io.diflo.model.flow.SolveGraph;
import io.diflo.model.flow.Weights;
import io.diflo.model.trainer.LossMinimizer;
import java.util.List;
import java.util.Map;
import org.tensorflow.Operand;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * Says what each channel should be, and how far from that it usually is. Linear fits give the
 * forecast and a first guess at the relations. One perceptron corrects the relations, with each
 * channel's own history hidden from it, and another predicts the roughness from the values.
 */
public final class ResidualNetwork {
  /**
   * The perceptrons' inputs are clipped, so that what they expect stays sane. Residuals never are.
   */
  private static final float INPUT_DEVIATIONS = 5;

  /** A predicted deviation stays within e to this power of the overall one. */
  private static final float LOG_DEVIATION_BOUND = 1.5f;

  /** ν of the Student-t loss, whose heavy tails keep a few jolts from bending the fit. */
  private static final float DEGREES_OF_FREEDOM = 4;

  /**
   * A batch holds about this many values of channels, so that a step's cost hardly grows with them.
   */
  private static final int VALUES_PER_BATCH = 1024;

  private static final int MIN_BATCH = 32;
  private static final double QUIET_GAIN = 0.01;

  private final ResidualRecipe recipe;
  private final int channels;
  private final int lags;
  private final LinearResiduals linear;

  private ResidualNetwork(List<float[]> rows, int channels, ResidualRecipe recipe) {
    this.recipe = recipe;
    this.channels = channels;
    lags = rows.get(0).length / channels - 1;
    linear = LinearResiduals.fit(rows, channels, recipe);
  }

  /**
   * Fits it to the residual features of normal windows, and returns its part of the solve's graph.
   */
  public static SolveGraph.ResidualOps train(
      List<float[]> rows, int channels, ResidualRecipe recipe, long seed, Device device) {
    var network = new ResidualNetwork(rows, channels, recipe);
    int batchSize = Math.max(MIN_BATCH, VALUES_PER_BATCH / channels);
    Map<String, float[]> weights =
        new LossMinimizer(recipe.optimizer(), recipe.schedule(), batchSize, seed, device)
            .minimize(
                rows, (tf, variables, batch) -> network.new Builder(tf, variables).loss(batch));
    return (tf, features) -> network.new Builder(tf, Weights.frozen(tf, weights)).outputs(features);
  }

  /** What a perceptron leaves of a standardized quantity, and the log deviation that it expects. */
  private record Miss(Operand<TFloat32> error, Operand<TFloat32> logDeviation) {}

  /** Everything that one batch of rows gives, each [batch, channels]. */
  private record Terms(
      Operand<TFloat32> forecast,
      Miss relation,
      Operand<TFloat32> level,
      Operand<TFloat32> roughness,
      Miss conditionalRoughness) {}

  /** Builds the ops, on variables or on trained constants. */
  private final class Builder {
    private final Ops tf;
    private final Weights weights;
    private final int width = recipe.width();

    Builder(Ops tf, Weights weights) {
      this.tf = tf;
      this.weights = weights;
    }

    Operand<TFloat32> loss(Operand<TFloat32> rows) {
      Terms terms = terms(rows);
      return tf.math.add(loss(terms.relation), loss(terms.conditionalRoughness));
    }

    /** The negative log likelihood under Student's t, up to a constant. */
    private Operand<TFloat32> loss(Miss miss) {
      var z = tf.math.div(miss.error, tf.math.exp(miss.logDeviation));
      var kernel = tf.math.log1p(tf.math.div(tf.math.square(z), tf.constant(DEGREES_OF_FREEDOM)));
      var weighted = tf.math.mul(kernel, tf.constant((DEGREES_OF_FREEDOM + 1) / 2));
      return tf.math.mean(tf.math.add(weighted, miss.logDeviation), tf.array(0, 1));
    }

    SolveGraph.ResidualOutputs outputs(Operand<TFloat32> rows) {
      Terms terms = terms(rows);
      var floor = tf.constant((float) (recipe.relationFloor() * recipe.relationFloor()));
      var relationDeviation =
          tf.math.sqrt(
              tf.math.add(tf.math.square(tf.math.exp(terms.relation.logDeviation)), floor));
      var ones = tf.onesLike(terms.level);
      var deviations =
          blocks(
              List.of(
                  ones,
                  relationDeviation,
                  ones,
                  ones,
                  tf.math.exp(terms.conditionalRoughness.logDeviation)));
      var errors =
          blocks(
              List.of(
                  terms.forecast,
                  terms.relation.error,
                  terms.level,
                  terms.roughness,
                  terms.conditionalRoughness.error));
      return new SolveGraph.ResidualOutputs(
          tf.math.div(errors, deviations),
          tf.math.mul(deviations, tf.withName("units").constant(units())));
    }

    private Terms terms(Operand<TFloat32> rows) {
      var standardized =
          tf.math.div(
              tf.math.sub(rows, tf.withName("mean").constant(linear.mean())),
              tf.withName("deviation").constant(linear.deviation()));
      var lagged = blocks(standardized, 0, lags);
      var roughness = blocks(standardized, lags, 1);
      var matrix = tf.withName("matrix").constant(linear.matrix());
      var residuals = tf.linalg.matMul(lagged, matrix);
      var clipped =
          tf.math.maximum(
              tf.math.minimum(lagged, tf.constant(INPUT_DEVIATIONS)),
              tf.constant(-INPUT_DEVIATIONS));
      var inputs = tf.reshape(clipped, tf.array(-1, lags, channels));
      return new Terms(
          blocks(residuals, 0, 1),
          relation(inputs, blocks(residuals, 1, 1)),
          blocks(standardized, 0, 1),
          roughness,
          conditionalRoughness(inputs, roughness));
    }

    /**
     * One pass for each channel. Its first layer is the sum of all channels' shares, less its own.
     */
    private Miss relation(Operand<TFloat32> inputs, Operand<TFloat32> linearResidual) {
      var first = declare("relation_input", lags * channels, channels, lags, width);
      var shares = perChannel(tf.linalg.transpose(inputs, tf.array(2, 0, 1)), first);
      var others = tf.math.sub(tf.sum(shares, tf.constant(0)), shares);
      var hidden =
          tf.math.add(others, declare("relation_bias", lags * channels, channels, 1, width));
      var flat = Dense.silu(tf, tf.reshape(hidden, tf.array(-1, width)));
      var last = Dense.silu(tf, dense("relation_hidden", flat, width, width, 1));
      var head = weights.declare("relation_output", Shape.of(channels, width, 2), QUIET_GAIN);
      var outputs =
          tf.math.add(
              perChannel(tf.reshape(last, tf.array(channels, -1, width)), head),
              weights.declare("relation_output_bias", Shape.of(channels, 1, 2), QUIET_GAIN));
      var byRow = tf.linalg.transpose(outputs, tf.array(1, 2, 0));
      return miss(linearResidual, tf.reshape(byRow, tf.array(-1, 2 * channels)));
    }

    private Miss conditionalRoughness(Operand<TFloat32> inputs, Operand<TFloat32> roughness) {
      var levels = tf.math.mean(inputs, tf.constant(1));
      var first = Dense.silu(tf, dense("roughness_input", levels, channels, width, 1));
      var last = Dense.silu(tf, dense("roughness_hidden", first, width, width, 1));
      return miss(roughness, dense("roughness_output", last, width, 2 * channels, QUIET_GAIN));
    }

    /** {@code outputs} is a block of means and a block of unbounded log deviations. */
    private Miss miss(Operand<TFloat32> seen, Operand<TFloat32> outputs) {
      return new Miss(
          tf.math.sub(seen, blocks(outputs, 0, 1)),
          Dense.softClip(tf, blocks(outputs, 1, 1), LOG_DEVIATION_BOUND));
    }

    private Operand<TFloat32> dense(
        String name, Operand<TFloat32> input, int inputs, int outputs, double gain) {
      return Dense.declare(weights, name, inputs, outputs, gain).apply(tf, input);
    }

    private Operand<TFloat32> declare(String name, int fanIn, long... dimensions) {
      return weights.declare(name, Shape.of(dimensions), 1 / Math.sqrt(fanIn));
    }

    /**
     * Each channel's rows times its own matrix. The product's gradient cannot take a bare variable.
     */
    private Operand<TFloat32> perChannel(Operand<TFloat32> rows, Operand<TFloat32> matrices) {
      return tf.train.batchMatMul(rows, tf.identity(matrices), TFloat32.class);
    }

    private Operand<TFloat32> blocks(Operand<TFloat32> rows, int first, int count) {
      return tf.slice(rows, tf.array(0, first * channels), tf.array(-1, count * channels));
    }

    private Operand<TFloat32> blocks(List<Operand<TFloat32>> blocks) {
      return tf.concat(blocks, tf.constant(1));
    }
  }

  /** The size of each standardized residual's 1, in the units of the features. */
  private float[] units() {
    float[] units = new float[Residuals.SCORES.size() * channels];
    for (int c = 0; c < channels; c++) {
      float value = linear.deviation()[c];
      float roughness = linear.deviation()[lags * channels + c];
      float[] byScore = {
        value * linear.spread()[c],
        value * linear.spread()[channels + c],
        value,
        roughness,
        roughness
      };
      for (int s = 0; s < byScore.length; s++) {
        units[s * channels + c] = byScore[s];
      }
    }
    return units;
  }
}
