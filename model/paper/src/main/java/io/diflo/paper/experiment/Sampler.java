package io.diflo.paper.experiment;

import io.diflo.model.flow.FlowPath;
import io.diflo.model.flow.Solver;
import io.diflo.model.flow.VectorField;
import io.diflo.model.flow.Velocity;
import java.util.List;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Stack;
import org.tensorflow.op.core.Sum;
import org.tensorflow.types.TFloat32;

/**
 * Algorithm 2, and the other quantities that one solve can compute.
 *
 * @param fromNoise whether x₀ is drawn from N(0, I) as in the paper, or is zero as in the node
 */
public record Sampler(Solver solver, boolean fromNoise) {
  /** The prediction, without S_DOT. */
  public Readout prediction() {
    return (tf, network, field, inputs) ->
        network.toTarget(tf, inputs.conditions(), path(tf, field, inputs).end());
  }

  /** The prediction, and then S_DOT. */
  public Readout scored() {
    return (tf, network, field, inputs) -> {
      FlowPath path = path(tf, field, inputs);
      var prediction = network.toTarget(tf, inputs.conditions(), path.end());
      return joined(tf, List.of(prediction, tf.expandDims(path.sDot(tf), tf.constant(1))));
    };
  }

  /** S_DOT, and then the mean over steps and dimensions of the velocity's magnitude. */
  public Readout scoreAndSpeed() {
    return (tf, network, field, inputs) -> {
      FlowPath path = path(tf, field, inputs);
      var states = path.states();
      var moves =
          tf.math.sub(
              tf.stack(states.subList(1, states.size())),
              tf.stack(states.subList(0, solver.steps())));
      var speed = tf.math.mean(tf.sum(tf.math.abs(moves), tf.constant(0)), tf.constant(1));
      return tf.stack(List.of(path.sDot(tf), speed), Stack.axis(1L));
    };
  }

  /** Every state of the path, one after the other. */
  public Readout states() {
    return (tf, network, field, inputs) -> joined(tf, path(tf, field, inputs).states());
  }

  /**
   * −log p₁(x̂₁ | c) by Eq. 21, for a sample x̂₁. Hutchinson's estimate of the divergence is
   * integrated as one more dimension of the state.
   */
  public Readout negativeLogLikelihood() {
    return (tf, network, field, inputs) -> {
      int dimensions = network.dimensions();
      Velocity velocity = field.given(inputs.conditions());
      Velocity withDivergence =
          (state, t) -> {
            var x = tf.slice(state, tf.array(0, 0), tf.array(-1, dimensions));
            var v = velocity.at(x, t);
            var probed = tf.sum(tf.math.mul(v, inputs.probe()), tf.array(0, 1));
            Operand<TFloat32> vectorJacobian = tf.gradients(probed, List.of(x)).dy(0);
            return joined(tf, List.of(v, rowSums(tf, tf.math.mul(vectorJacobian, inputs.probe()))));
          };
      var halfSquares = tf.math.mul(rowSums(tf, tf.math.square(inputs.noise())), tf.constant(0.5f));
      var prior =
          tf.math.add(halfSquares, tf.constant((float) (dimensions * Math.log(2 * Math.PI) / 2)));
      var end = solver.solve(tf, withDivergence, joined(tf, List.of(inputs.noise(), prior))).end();
      return tf.slice(end, tf.array(0, dimensions), tf.array(-1, 1));
    };
  }

  private FlowPath path(Ops tf, VectorField field, Readout.Inputs inputs) {
    Operand<TFloat32> x0 = fromNoise ? inputs.noise() : tf.zerosLike(inputs.noise());
    return solver.solve(tf, field.given(inputs.conditions()), x0);
  }

  private static Operand<TFloat32> rowSums(Ops tf, Operand<TFloat32> matrix) {
    return tf.sum(matrix, tf.constant(1), Sum.keepDims(true));
  }

  private static Operand<TFloat32> joined(Ops tf, List<Operand<TFloat32>> columns) {
    return tf.concat(columns, tf.constant(1));
  }
}
