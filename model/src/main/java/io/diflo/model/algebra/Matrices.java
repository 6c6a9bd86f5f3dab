package io.diflo.model.algebra;

import io.diflo.model.device.Device;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.simple.SimpleMatrix;
import org.tensorflow.EagerSession;
import org.tensorflow.Operand;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.ndarray.buffer.DataBuffers;
import org.tensorflow.op.Ops;
import org.tensorflow.op.linalg.MatMul;
import org.tensorflow.types.TFloat64;

/**
 * The operations whose cost is cubic in a model's features. TensorFlow does them, in doubles on the
 * CPU: with hundreds of features it is three to ten times as fast as EJML.
 */
public final class Matrices {
  private Matrices() {}

  /** A·B. */
  public static SimpleMatrix product(SimpleMatrix a, SimpleMatrix b) {
    return compute(tf -> tf.linalg.matMul(tensor(tf, a), tensor(tf, b)));
  }

  /** Aᵀ·B. */
  public static SimpleMatrix transposedProduct(SimpleMatrix a, SimpleMatrix b) {
    return compute(tf -> tf.linalg.matMul(tensor(tf, a), tensor(tf, b), MatMul.transposeA(true)));
  }

  /** (A + penalty·I)⁻¹·B. */
  public static SimpleMatrix solveRidge(SimpleMatrix a, double penalty, SimpleMatrix b) {
    SimpleMatrix penalized = a.plus(penalty, SimpleMatrix.identity(a.getNumRows()));
    return compute(tf -> tf.linalg.solve(tensor(tf, penalized), tensor(tf, b)));
  }

  /** The matrix with the eigenvectors of {@code symmetric}, and a function of each eigenvalue. */
  public static SimpleMatrix mapEigenvalues(SimpleMatrix symmetric, DoubleUnaryOperator function) {
    return compute(
        tf -> {
          var eigen = tf.linalg.selfAdjointEig(tensor(tf, symmetric));
          double[] values = DoubleStream.of(valuesOf(eigen.e())).map(function).toArray();
          var scaled = tf.math.mul(eigen.v(), tf.constant(values));
          return tf.linalg.matMul(scaled, eigen.v(), MatMul.transposeB(true));
        });
  }

  /** Each of {@code rows} less {@code origin}, as one matrix. */
  public static SimpleMatrix centered(List<float[]> rows, double[] origin) {
    var matrix = new SimpleMatrix(rows.size(), origin.length);
    double[] values = matrix.getDDRM().data;
    int next = 0;
    for (float[] row : rows) {
      for (int i = 0; i < origin.length; i++) {
        values[next++] = row[i] - origin[i];
      }
    }
    return matrix;
  }

  /** A matrix of one row. */
  public static SimpleMatrix row(double[] values) {
    return new SimpleMatrix(1, values.length, true, values);
  }

  /** One row. */
  public static SimpleMatrix columnSums(SimpleMatrix matrix) {
    return SimpleMatrix.filled(1, matrix.getNumRows(), 1).mult(matrix);
  }

  public static float[] floats(double[] values) {
    float[] floats = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      floats[i] = (float) values[i];
    }
    return floats;
  }

  /** Row by row. */
  public static float[] floats(SimpleMatrix matrix) {
    return floats(matrix.getDDRM().data);
  }

  /** A session of its own frees the tensors as soon as the result is read. */
  private static SimpleMatrix compute(Function<Ops, Operand<TFloat64>> expression) {
    try (var session = EagerSession.options().config(Device.CPU.forSolving()).build()) {
      Operand<TFloat64> result = expression.apply(Ops.create(session));
      int rows = (int) result.shape().get(0);
      int columns = (int) result.shape().get(1);
      return SimpleMatrix.wrap(DMatrixRMaj.wrap(rows, columns, valuesOf(result)));
    }
  }

  private static Operand<TFloat64> tensor(Ops tf, SimpleMatrix matrix) {
    var shape = Shape.of(matrix.getNumRows(), matrix.getNumCols());
    return tf.constant(shape, DataBuffers.of(matrix.getDDRM().data, true, false));
  }

  private static double[] valuesOf(Operand<TFloat64> result) {
    double[] values = new double[Math.toIntExact(result.shape().size())];
    result.asTensor().asRawTensor().data().asDoubles().read(values);
    return values;
  }
}
