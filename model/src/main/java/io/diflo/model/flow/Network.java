package io.diflo.model.flow;

import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * The architecture of a field, with the fixed transforms between the data and the flow's state
 * space. The trainer and the solver build their graphs from the same network.
 */
public interface Network {
  /** The length of a condition. */
  int features();

  /** The length of a target. */
  int targets();

  /** The length of a state x. Dimensions past the target's are spare: always zero in the data. */
  int dimensions();

  /** Maps conditions to the field's input space, in which PGD perturbs them. */
  Operand<TFloat32> encode(Ops tf, Operand<TFloat32> conditions);

  /** PGD's projection: clips perturbed conditions to the data's domain, if that has bounds. */
  default Operand<TFloat32> confine(Ops tf, Operand<TFloat32> encoded) {
    return encoded;
  }

  /** Maps targets to final states x₁. */
  Operand<TFloat32> toState(Ops tf, Operand<TFloat32> encoded, Operand<TFloat32> targets);

  /** Maps final states to predictions: the inverse of {@link #toState}. */
  Operand<TFloat32> toTarget(Ops tf, Operand<TFloat32> encoded, Operand<TFloat32> states);

  /**
   * The x₀ of each of a model's {@link SolveGraph#SAMPLE_COUNT} samples, or none for no samples.
   */
  default float[][] fixedNoise() {
    return new float[0][];
  }

  /** The field over encoded conditions. */
  VectorField field(Ops tf, Weights parameters);
}
