package io.diflo.model.flow;

import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * The architecture of a field, with the fixed maps between the data and the space that it flows in.
 * The trainer and the solver build their graphs from the same one.
 */
public interface Network {
  /** The length of a condition. */
  int features();

  /** The length of a target. */
  int targets();

  /** The length of a state x. Dimensions past the target's are spare: always zero in the data. */
  int dimensions();

  /** Takes conditions to the space where the field reads them and PGD moves them. */
  Operand<TFloat32> encode(Ops tf, Operand<TFloat32> conditions);

  /** Brings encoded conditions that PGD has moved back into their domain, if it has bounds. */
  default Operand<TFloat32> confine(Ops tf, Operand<TFloat32> encoded) {
    return encoded;
  }

  /** The state x₁ that stands for {@code targets}. */
  Operand<TFloat32> toState(Ops tf, Operand<TFloat32> encoded, Operand<TFloat32> targets);

  /** The prediction that {@code states} stand for. */
  Operand<TFloat32> toTarget(Ops tf, Operand<TFloat32> encoded, Operand<TFloat32> states);

  /** The field over encoded conditions. */
  VectorField field(Ops tf, Weights parameters);
}
