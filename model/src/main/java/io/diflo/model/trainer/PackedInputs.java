package io.diflo.model.trainer;

import java.nio.FloatBuffer;
import java.util.List;
import org.tensorflow.Operand;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.ndarray.buffer.DataBuffers;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Placeholder;
import org.tensorflow.types.TFloat32;

/** Several inputs of a graph in one tensor, so that a GPU gets them in one transfer. */
final class PackedInputs {
  private final Ops tf;
  private final Operand<TFloat32> whole;
  private int length;

  PackedInputs(Ops tf) {
    this.tf = tf;
    whole = tf.placeholder(TFloat32.class, Placeholder.shape(Shape.of(Shape.UNKNOWN_SIZE)));
  }

  /** The next input. */
  Operand<TFloat32> next(long... dimensions) {
    Shape shape = Shape.of(dimensions);
    int size = Math.toIntExact(shape.size());
    var values = tf.slice(whole, tf.array(length), tf.array(size));
    length += size;
    return tf.reshape(values, tf.constant(shape));
  }

  Operand<TFloat32> placeholder() {
    return whole;
  }

  /** The inputs' rows, in the order of {@link #next}, as a tensor that the caller must close. */
  TFloat32 pack(List<List<float[]>> inputs) {
    FloatBuffer flat = FloatBuffer.allocate(length);
    inputs.forEach(rows -> rows.forEach(flat::put));
    return TFloat32.tensorOf(Shape.of(length), DataBuffers.of(flat.array()));
  }
}
