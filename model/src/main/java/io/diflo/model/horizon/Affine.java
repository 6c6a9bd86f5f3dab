package io.diflo.model.horizon;

import io.diflo.model.algebra.Products;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.tensorflow.Operand;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.ndarray.buffer.DataBuffers;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/** The map (x − origin) · matrix + offset on row vectors, fitted in closed form. */
public final class Affine {
  private final double[] origin;
  private final double[][] matrix;
  private final double[] offset;

  private Affine(double[] origin, double[][] matrix, double[] offset) {
    this.origin = origin;
    this.matrix = matrix;
    this.offset = offset;
  }

  static Affine identity(int size) {
    double[] zeros = new double[size];
    return new Affine(zeros, CommonOps_DDRM.identity(size).get2DData(), zeros);
  }

  static Affine zero(int inputs, int outputs) {
    return new Affine(new double[inputs], new double[inputs][outputs], new double[outputs]);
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
    List<Moments.Axis> axes = moments.axes();
    double[][] directions = axes.stream().map(Moments.Axis::direction).toArray(double[][]::new);
    double[][] scaled = new double[axes.size()][];
    for (int i = 0; i < scaled.length; i++) {
      double gain = gainAt.applyAsDouble(axes.get(i).deviation());
      scaled[i] = Arrays.stream(directions[i]).map(component -> gain * component).toArray();
    }
    // The graph subtracts the mean as floats.
    float[] mean = moments.mean();
    return new Affine(
        IntStream.range(0, mean.length).mapToDouble(i -> mean[i]).toArray(),
        Products.product(Products.transposed(scaled), directions),
        new double[mean.length]);
  }

  /** Ridge regression. The penalty is on the scale of the inputs' variance. */
  public static Affine ridge(List<float[]> inputs, List<float[]> outputs, double penalty) {
    double[] origin = Products.mean(inputs);
    double[] offset = Products.mean(outputs);
    var gram = new DMatrixRMaj(Products.covariance(inputs, origin));
    CommonOps_DDRM.addEquals(gram, penalty, CommonOps_DDRM.identity(origin.length));
    if (!CommonOps_DDRM.invertSPD(gram, gram)) {
      throw new IllegalStateException("the ridge system has no solution");
    }
    double[][] cross = Products.crossCovariance(inputs, origin, outputs, offset);
    return new Affine(origin, Products.product(gram.get2DData(), cross), offset);
  }

  /** The Gaussian that this map would whiten. */
  ConditionGaussian gaussian() {
    double[][] precision = Products.product(matrix, Products.transposed(matrix));
    return new ConditionGaussian(Products.floats(origin), floats(precision));
  }

  public int inputs() {
    return origin.length;
  }

  public int outputs() {
    return offset.length;
  }

  public float[] apply(float[] row) {
    return Products.affine(row, origin, matrix, offset);
  }

  public Operand<TFloat32> apply(Ops tf, Operand<TFloat32> rows) {
    var centered = tf.math.sub(rows, constant(tf.withName("origin"), origin));
    var product = tf.linalg.matMul(centered, constant(tf.withName("matrix"), matrix));
    return tf.math.add(product, constant(tf.withName("offset"), offset));
  }

  private static Operand<TFloat32> constant(Ops tf, double[]... rows) {
    return tf.constant(Shape.of(rows.length, rows[0].length), DataBuffers.of(floats(rows)));
  }

  private static float[] floats(double[][] rows) {
    return Products.floats(new DMatrixRMaj(rows).data);
  }
}
