package io.diflo.model.flow;

import org.tensorflow.Tensor;

/** Reads a native tensor into Java, in one bulk copy. */
public final class Matrix {
  private Matrix() {}

  /** The values of a float tensor, row by row. */
  public static float[] values(Tensor tensor) {
    float[] flat = new float[Math.toIntExact(tensor.shape().size())];
    tensor.asRawTensor().data().asFloats().read(flat);
    return flat;
  }
}
