package io.diflo.model.trainer;

import io.diflo.model.device.Device;
import io.diflo.model.flow.Weights;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.tensorflow.Graph;
import org.tensorflow.Operand;
import org.tensorflow.Session;
import org.tensorflow.op.Op;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/** Minimizes any loss over rows of floats. It takes seconds, and so keeps no checkpoint. */
public record LossMinimizer(
    AdamW optimizer, Schedule schedule, int batchSize, long seed, Device device) {

  /** Builds a scalar loss on a batch of rows. */
  @FunctionalInterface
  public interface LossFunction {
    Operand<TFloat32> of(Ops tf, Weights weights, Operand<TFloat32> batch);
  }

  /** The weights that {@code loss} declares, by name, after training on batches of {@code rows}. */
  public Map<String, float[]> minimize(List<float[]> rows, LossFunction loss) {
    return minimize(
        random -> random.ints(batchSize, 0, rows.size()).mapToObj(rows::get).toList(),
        rows.get(0).length,
        loss);
  }

  /** The same, on rows of this length that {@code batches} draws. */
  public Map<String, float[]> minimize(
      Function<RandomGenerator, List<float[]>> batches, int columns, LossFunction loss) {
    var config = device.forTraining();
    try (Graph graph = new Graph()) {
      Ops tf = Ops.create(graph);
      Variables variables = new Variables(tf, seed, Map.of());
      PackedInputs inputs = new PackedInputs(tf);
      var value = loss.of(tf, variables, inputs.next(batchSize, columns));
      var updated =
          optimizer.update(
              tf, variables.gradientsOf(value), variables, inputs.next(), inputs.next());
      Op update = tf.withControlDependencies(List.<Op>copyOf(updated)).noOp();
      var random = new SplittableRandom(seed);
      try (Session session = new Session(graph, config)) {
        for (int step = 0; step < schedule.steps(); step++) {
          List<float[]> batch = batches.apply(random);
          float[] rateAndCount = {(float) schedule.rateAt(step), step + 1};
          try (TFloat32 packed = inputs.pack(List.of(batch, List.of(rateAndCount)))) {
            session.runner().feed(inputs.placeholder(), packed).addTarget(update).run().close();
          }
        }
        return variables.read(session);
      }
    }
  }
}
