package io.diflo.model.horizon;

import io.diflo.model.flow.GaussianBase;
import io.diflo.model.flow.Mlp;
import io.diflo.model.flow.Network;
import io.diflo.model.flow.SolveGraph;
import io.diflo.model.flow.VectorField;
import io.diflo.model.flow.Weights;
import io.diflo.model.trainer.Examples;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * The field that predicts a robot's horizon. What has a closed form is not left to the perceptron:
 * the condition is whitened, and the flow carries only what a linear forecast gets wrong.
 */
public final class HorizonNetwork implements Network {
  /** Three deviations fill the paper's [−1, 1]. */
  private static final double SIGMA = 1.0 / 3;

  private static final double MIN_SPREAD = 1e-4;

  private final Mlp mlp;
  private final int spareDimensions;
  private final Optional<GaussianBase> base;
  private final Affine whitening;
  private final Affine linear;
  private final float[] residualScale;
  private final float[][] fixedNoise;

  /** Fits the closed-form parts to a large batch of training examples. */
  public HorizonNetwork(Recipe recipe, Examples.Batch examples) {
    mlp = recipe.mlp();
    spareDimensions = recipe.training().objective().spareDimensions();
    Optional<Recipe.ClosedForms> forms = recipe.closedForms();
    int features = examples.conditions().get(0).length;
    base = forms.map(f -> new GaussianBase(SIGMA));
    whitening =
        forms
            .map(f -> Affine.whitening(examples.conditions(), f.whiteningFloor(), SIGMA))
            .orElseGet(() -> Affine.identity(features));
    List<float[]> encoded = examples.conditions().stream().map(whitening::apply).toList();
    linear =
        forms
            .map(f -> Affine.ridge(encoded, examples.targets(), f.ridgePenalty()))
            .orElseGet(() -> Affine.zero(features, examples.targets().get(0).length));
    double[] squares = new double[linear.outputs()];
    List<float[]> someMisses = new ArrayList<>();
    for (int i = 0; i < encoded.size(); i++) {
      float[] forecast = linear.apply(encoded.get(i));
      float[] misses = new float[squares.length];
      for (int j = 0; j < squares.length; j++) {
        misses[j] = examples.targets().get(i)[j] - forecast[j];
        squares[j] += (double) misses[j] * misses[j] / encoded.size();
      }
      if (i < SolveGraph.SAMPLE_COUNT) {
        someMisses.add(misses);
      }
    }
    fixedNoise = FixedNoise.orderedAs(someMisses, squares.length + spareDimensions);
    residualScale = new float[squares.length];
    for (int j = 0; j < squares.length; j++) {
      residualScale[j] = (float) (Math.max(MIN_SPREAD, Math.sqrt(squares[j])) / SIGMA);
    }
  }

  public ConditionGaussian gaussian() {
    return whitening.gaussian();
  }

  @Override
  public int features() {
    return whitening.inputs();
  }

  @Override
  public int targets() {
    return linear.outputs();
  }

  @Override
  public int dimensions() {
    return targets() + spareDimensions;
  }

  @Override
  public Operand<TFloat32> encode(Ops tf, Operand<TFloat32> conditions) {
    return whitening.apply(tf, conditions);
  }

  @Override
  public Operand<TFloat32> toState(Ops tf, Operand<TFloat32> encoded, Operand<TFloat32> targets) {
    var residuals = tf.math.sub(targets, linear.apply(tf, encoded));
    return tf.pad(
        tf.math.div(residuals, tf.constant(residualScale)),
        tf.constant(new int[][] {{0, 0}, {0, spareDimensions}}),
        tf.constant(0f));
  }

  @Override
  public Operand<TFloat32> toTarget(Ops tf, Operand<TFloat32> encoded, Operand<TFloat32> states) {
    var residuals = tf.slice(states, tf.array(0, 0), tf.array(-1, targets()));
    // Off the manifold a path may end anywhere, and would take the prediction with it.
    var bounded =
        base.isEmpty() ? residuals : tf.clipByValue(residuals, tf.constant(-1f), tf.constant(1f));
    var correction = tf.math.mul(bounded, tf.withName("scale").constant(residualScale));
    return tf.math.add(linear.apply(tf, encoded), correction);
  }

  @Override
  public float[][] fixedNoise() {
    return fixedNoise;
  }

  @Override
  public VectorField field(Ops tf, Weights parameters) {
    VectorField learned = mlp.field(tf, parameters, features(), dimensions());
    return base.map(gaussian -> gaussian.plus(tf, learned)).orElse(learned);
  }
}
