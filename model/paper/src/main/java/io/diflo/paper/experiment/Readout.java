package io.diflo.paper.experiment;

import io.diflo.model.flow.Network;
import io.diflo.model.flow.VectorField;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/** A computation on a trained field that gives a row of numbers for each condition. */
@FunctionalInterface
public interface Readout {
  /**
   * The inputs, each with a row for each condition.
   *
   * @param noise a draw from N(0, I), as long as a state
   * @param probe a second such draw, for Hutchinson's trace estimator
   */
  record Inputs(Operand<TFloat32> conditions, Operand<TFloat32> noise, Operand<TFloat32> probe) {}

  /** Adds the ops that give the rows, [batch, columns]. */
  Operand<TFloat32> build(Ops tf, Network network, VectorField field, Inputs inputs);
}
