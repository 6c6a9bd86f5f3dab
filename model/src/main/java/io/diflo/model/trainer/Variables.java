package io.diflo.model.trainer;

import io.diflo.model.flow.Matrix;
import io.diflo.model.flow.Weights;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.tensorflow.Operand;
import org.tensorflow.Result;
import org.tensorflow.Session;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.ndarray.buffer.DataBuffers;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Variable;
import org.tensorflow.types.TFloat32;

/** The state of a training graph: the weights and the optimizer's slots. */
final class Variables implements Weights {
  private final Ops tf;
  private final SplittableRandom random;
  private final Map<String, float[]> restored;
  private final List<Variable<TFloat32>> weights = new ArrayList<>();
  private final List<Variable<TFloat32>> all = new ArrayList<>();

  /** Variables start from their value in {@code restored} if they have one, else from the seed. */
  Variables(Ops tf, long seed, Map<String, float[]> restored) {
    this.tf = tf;
    this.random = new SplittableRandom(seed);
    this.restored = restored;
  }

  @Override
  public Operand<TFloat32> declare(String name, Shape shape, double initialBound) {
    Variable<TFloat32> weight = create(name, shape, () -> uniform(shape, initialBound));
    weights.add(weight);
    return weight;
  }

  /** An optimizer slot: a variable of the shape of {@code weight}, which starts at zero. */
  Variable<TFloat32> slot(Variable<TFloat32> weight, String role) {
    Shape shape = weight.shape();
    return create(weight.op().name() + "_" + role, shape, () -> new float[(int) shape.size()]);
  }

  List<Variable<TFloat32>> weights() {
    return List.copyOf(weights);
  }

  /** The gradient of {@code loss} for each weight. */
  List<Operand<TFloat32>> gradientsOf(Operand<TFloat32> loss) {
    return tf.gradients(loss, weights).dy().stream()
        .<Operand<TFloat32>>map(dy -> dy.expect(TFloat32.class))
        .toList();
  }

  /**
   * Keeps a running mean of one value for each weight, and returns the updated means.
   *
   * @param share the newest value's weight in each mean
   */
  List<Operand<TFloat32>> runningMeans(
      String role, List<Operand<TFloat32>> values, Operand<TFloat32> share) {
    List<Operand<TFloat32>> means = new ArrayList<>();
    for (int i = 0; i < weights.size(); i++) {
      Variable<TFloat32> mean = slot(weights.get(i), role);
      means.add(tf.train.applyGradientDescent(mean, share, tf.math.sub(mean, values.get(i))));
    }
    return means;
  }

  /** The present value of each variable, by name. */
  Map<String, float[]> read(Session session) {
    Session.Runner runner = session.runner();
    all.forEach(runner::fetch);
    Map<String, float[]> values = new TreeMap<>();
    try (Result result = runner.run()) {
      for (int i = 0; i < all.size(); i++) {
        values.put(all.get(i).op().name(), Matrix.values(result.get(i)));
      }
    }
    return values;
  }

  private Variable<TFloat32> create(String name, Shape shape, Supplier<float[]> initial) {
    float[] values = restored.containsKey(name) ? restored.get(name) : initial.get();
    var start = tf.withInitScope().constant(shape, DataBuffers.of(values));
    Variable<TFloat32> variable = tf.withName(name).variable(start);
    all.add(variable);
    return variable;
  }

  private float[] uniform(Shape shape, double bound) {
    float[] values = new float[(int) shape.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) (bound * (2 * random.nextDouble() - 1));
    }
    return values;
  }
}
