package io.diflo.model.trainer;

import java.util.List;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/** The rows of a batch from {@code from} up to, but not including, {@code to}. */
record RowRange(int from, int to) {
  /** On fewer rows, a matrix product costs too little more than its dispatch. */
  private static final int MIN_SHARD = 128;

  /**
   * These rows in halves, if they are many. PGD's steps follow one another, but rows do not depend
   * on each other, so each half can have a core. The split does not depend on the cores, and so
   * neither do the weights.
   */
  List<RowRange> shards() {
    int middle = (from + to) / 2;
    return middle - from < MIN_SHARD
        ? List.of(this)
        : List.of(new RowRange(from, middle), new RowRange(middle, to));
  }

  Operand<TFloat32> of(Ops tf, Operand<TFloat32> matrix) {
    return tf.slice(matrix, tf.array(from, 0), tf.array(to - from, -1));
  }
}
