package io.diflo.model.horizon;

import io.diflo.model.algebra.JointMoments;
import io.diflo.model.algebra.Matrices;
import io.diflo.model.flow.GaussianBase;
import io.diflo.model.flow.Mlp;
import io.diflo.model.flow.Network;
import io.diflo.model.flow.SolveGraph;
import io.diflo.model.flow.VectorField;
import io.diflo.model.flow.Weights;
import io.diflo.model.trainer.Examples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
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

  /** Fits the closed-form parts to one large batch of training examples. */
  public HorizonNetwork(Recipe recipe, Examples.Batch examples) {
    this(recipe, List.of(examples).iterator());
  }

  /** Fits them to all these batches, and holds only the first and one other at a time. */
  public HorizonNetwork(Recipe recipe, Iterator<Examples.Batch> batches) {
    mlp = recipe.mlp();
    spareDimensions = recipe.training().objective().spareDimensions();
    Optional<Recipe.ClosedForms> forms = recipe.closedForms();
    base = forms.map(f -> new GaussianBase(SIGMA));

    Examples.Batch first = batches.next();
    JointMoments raw = momentsOf(first, batches);
    int features = first.conditions().get(0).length;
    whitening =
        forms
            .map(f -> Affine.whitening(raw.inputs(), f.whiteningFloor(), SIGMA))
            .orElseGet(() -> Affine.identity(features));
    JointMoments encoded = whitening.applyToInputs(raw);
    linear =
        forms
            .map(f -> Affine.ridge(encoded, f.ridgePenalty()))
            .orElseGet(() -> Affine.zero(features, first.targets().get(0).length));
    residualScale =
        Matrices.floats(
            Arrays.stream(linear.rootMeanSquareErrors(encoded))
                .map(error -> Math.max(MIN_SPREAD, error) / SIGMA)
                .toArray());
    fixedNoise = FixedNoise.orderedAs(someMisses(first), dimensions());
  }

  private static JointMoments momentsOf(Examples.Batch first, Iterator<Examples.Batch> rest) {
    var sums = new JointMoments.Sums(first.conditions().get(0), first.targets().get(0));
    sums.add(first.conditions(), first.targets());
    rest.forEachRemaining(batch -> sums.add(batch.conditions(), batch.targets()));
    return sums.moments();
  }

  /** The linear forecast's errors on one example for each of the model's samples. */
  private List<float[]> someMisses(Examples.Batch examples) {
    List<float[]> all = new ArrayList<>();
    for (int i = 0; i < Math.min(SolveGraph.SAMPLE_COUNT, examples.targets().size()); i++) {
      float[] misses = linear.apply(whitening.apply(examples.conditions().get(i)));
      for (int j = 0; j < misses.length; j++) {
        misses[j] = examples.targets().get(i)[j] - misses[j];
      }
      all.add(misses);
    }
    return all;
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
