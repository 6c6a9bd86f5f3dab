package io.diflo.model.flow;

import java.util.Map;
import java.util.Objects;
import org.tensorflow.Operand;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.ndarray.buffer.DataBuffers;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/** Where a network gets its weights: variables while it trains, constants once it is trained. */
@FunctionalInterface
public interface Weights {
  /** The weight called {@code name}. Before any training it is uniform in ±{@code initialBound}. */
  Operand<TFloat32> declare(String name, Shape shape, double initialBound);

  /** Trained weights, by name and in row-major order, as constants of those names. */
  static Weights frozen(Ops tf, Map<String, float[]> weights) {
    return (name, shape, initialBound) ->
        tf.withName(name)
            .constant(shape, DataBuffers.of(Objects.requireNonNull(weights.get(name), name)));
  }
}
