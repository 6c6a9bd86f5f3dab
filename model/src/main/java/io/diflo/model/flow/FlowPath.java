package io.diflo.model.flow;

import java.util.List;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/** The states of a solve at t = 0, 1/N, …, 1, each [batch, dimensions]. */
public record FlowPath(List<Operand<TFloat32>> states) {
  public FlowPath {
    states = List.copyOf(states);
  }

  /** The prediction, x̂₁. */
  public Operand<TFloat32> end() {
    return states.get(states.size() - 1);
  }

  /**
   * S_DOT (Eq. 8), [batch]: how far each state lies from the straight line between the path's ends,
   * averaged over dimensions and summed over steps.
   */
  public Operand<TFloat32> sDot(Ops tf) {
    int steps = states.size() - 1;
    float[][][] times = new float[steps][1][1];
    for (int i = 0; i < steps; i++) {
      times[i][0][0] = (i + 1f) / steps;
    }
    var start = states.get(0);
    var straight = tf.math.add(start, tf.math.mul(tf.constant(times), tf.math.sub(end(), start)));
    var distance = tf.math.abs(tf.math.sub(tf.stack(states.subList(1, steps + 1)), straight));
    return tf.sum(tf.math.mean(distance, tf.constant(2)), tf.constant(0));
  }
}
