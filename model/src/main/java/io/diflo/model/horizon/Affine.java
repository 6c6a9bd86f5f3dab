package io.diflo.model.horizon;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.tensorflow.Operand;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.ndarray.buffer.DataBuffers;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/** The map (x − origin) · matrix + offset on row vectors, fitted in closed form. */
public final class Affine {
  private final DMatrixRMaj origin;
  private final DMatrixRMaj matrix;
  private final DMatrixRMaj offset;

  private Affine(DMatrixRMaj origin, DMatrixRMaj matrix, DMatrixRMaj offset) {
    this.origin = origin;
    this.matrix = matrix;
    this.offset = offset;
  }

  static Affine identity(int size) {
    DMatrixRMaj zeros = new DMatrixRMaj(1, size);
    return new Affine(zeros, CommonOps_DDRM.identity(size), zeros);
  }

  static Affine zero(int inputs, int outputs) {
    return new Affine(
        new DMatrixRMaj(1, inputs), new DMatrixRMaj(inputs, outputs), new DMatrixRMaj(1, outputs));
  }

  /**
   * Gives {@code rows} the deviation {@code sigma} in every direction, so that breaking a relation
   * between channels is a large move.
   *
   * @param floor a deviation added to every direction first, so that the flattest are not all noise
   */
  public static Affine whitening(List<float[]> rows, double floor, double sigma) {
    return alongAxes(rows, deviation -> sigma / StrictMath.hypot(deviation, floor));
  }

  /**
   * Centres {@code rows}, and fades out the directions in which they vary less than {@code noise}.
   */
  static Affine denoising(List<float[]> rows, double noise) {
    return alongAxes(
        rows, deviation -> deviation * deviation / (deviation * deviation + noise * noise));
  }

  /**
   * Centres {@code rows}, and scales each principal axis by a function of their spread along it.
   */
  private static Affine alongAxes(List<float[]> rows, DoubleUnaryOperator gainAt) {
    Moments moments = Moments.of(rows);
    int size = rows.get(0).length;
    DMatrixRMaj matrix = new DMatrixRMaj(size, size);
    for (double[] axis : moments.axes()) {
      double gain = gainAt.applyAsDouble(moments.deviationAlong(axis));
      DMatrixRMaj direction = DMatrixRMaj.wrap(size, 1, axis);
      CommonOps_DDRM.multAddTransB(gain, direction, direction, matrix);
    }
    return new Affine(matrixOf(List.of(moments.mean())), matrix, new DMatrixRMaj(1, size));
  }

  /** Ridge regression. The penalty is on the scale of the inputs' variance. */
  public static Affine ridge(List<float[]> inputs, List<float[]> outputs, double penalty) {
    DMatrixRMaj x = matrixOf(inputs);
    DMatrixRMaj y = matrixOf(outputs);
    DMatrixRMaj origin = center(x);
    DMatrixRMaj offset = center(y);
    DMatrixRMaj gram = meanProducts(x, x);
    CommonOps_DDRM.addEquals(gram, penalty, CommonOps_DDRM.identity(x.numCols));
    DMatrixRMaj weights = new DMatrixRMaj(x.numCols, y.numCols);
    if (!CommonOps_DDRM.solveSPD(gram, meanProducts(x, y), weights)) {
      throw new IllegalStateException("the ridge system has no solution");
    }
    return new Affine(origin, weights, offset);
  }

  /** The Gaussian that this map would whiten. */
  ConditionGaussian gaussian() {
    DMatrixRMaj precision = CommonOps_DDRM.multTransB(matrix, matrix, null);
    return new ConditionGaussian(floats(origin.data), floats(precision.data));
  }

  public int inputs() {
    return matrix.numRows;
  }

  public int outputs() {
    return matrix.numCols;
  }

  public float[] apply(float[] row) {
    double[] sums = offset.data.clone();
    for (int i = 0; i < row.length; i++) {
      double centered = row[i] - origin.data[i];
      for (int j = 0; j < sums.length; j++) {
        sums[j] += centered * matrix.data[i * sums.length + j];
      }
    }
    return floats(sums);
  }

  Operand<TFloat32> apply(Ops tf, Operand<TFloat32> rows) {
    var centered = tf.math.sub(rows, constant(tf.withName("origin"), origin));
    var product = tf.linalg.matMul(centered, constant(tf.withName("matrix"), matrix));
    return tf.math.add(product, constant(tf.withName("offset"), offset));
  }

  private static Operand<TFloat32> constant(Ops tf, DMatrixRMaj m) {
    return tf.constant(Shape.of(m.numRows, m.numCols), DataBuffers.of(floats(m.data)));
  }

  /** Subtracts the mean row, and returns it. */
  private static DMatrixRMaj center(DMatrixRMaj rows) {
    DMatrixRMaj mean = CommonOps_DDRM.sumCols(rows, null);
    CommonOps_DDRM.divide(mean, rows.numRows);
    for (int i = 0; i < rows.data.length; i++) {
      rows.data[i] -= mean.data[i % rows.numCols];
    }
    return mean;
  }

  private static DMatrixRMaj meanProducts(DMatrixRMaj a, DMatrixRMaj b) {
    DMatrixRMaj products = CommonOps_DDRM.multTransA(a, b, null);
    CommonOps_DDRM.divide(products, a.numRows);
    return products;
  }

  private static DMatrixRMaj matrixOf(List<float[]> rows) {
    DMatrixRMaj m = new DMatrixRMaj(rows.size(), rows.get(0).length);
    for (int i = 0; i < m.data.length; i++) {
      m.data[i] = rows.get(i / m.numCols)[i % m.numCols];
    }
    return m;
  }

  static float[] floats(double[] values) {
    float[] floats = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      floats[i] = (float) values[i];
    }
    return floats;
  }
}
