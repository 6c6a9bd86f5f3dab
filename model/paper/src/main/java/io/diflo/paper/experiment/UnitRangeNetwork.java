package io.diflo.paper.experiment;

import io.diflo.model.flow.Network;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/** A network on data that is already scaled to [−1, 1], and so needs no encoding. */
public interface UnitRangeNetwork extends Network {
  @Override
  default int dimensions() {
    return targets();
  }

  @Override
  default Operand<TFloat32> encode(Ops tf, Operand<TFloat32> conditions) {
    return conditions;
  }

  @Override
  default Operand<TFloat32> confine(Ops tf, Operand<TFloat32> encoded) {
    return tf.math.maximum(tf.math.minimum(encoded, tf.constant(1f)), tf.constant(-1f));
  }

  @Override
  default Operand<TFloat32> toState(Ops tf, Operand<TFloat32> encoded, Operand<TFloat32> targets) {
    int spare = dimensions() - targets();
    return tf.pad(targets, tf.constant(new int[][] {{0, 0}, {0, spare}}), tf.constant(0f));
  }

  @Override
  default Operand<TFloat32> toTarget(Ops tf, Operand<TFloat32> encoded, Operand<TFloat32> states) {
    return tf.slice(states, tf.array(0, 0), tf.array(-1, targets()));
  }
}
