package io.diflo.model.flow;

import org.tensorflow.Operand;
import org.tensorflow.types.TFloat32;

/**
 * The conditional vector field v(x, t, c) of Eq. 2. It takes its condition first, so that a solve
 * encodes the condition once and not at every step.
 */
@FunctionalInterface
public interface VectorField {
  /** The field under the conditions {@code c}, [batch, features]. */
  Velocity given(Operand<TFloat32> c);
}
