package io.diflo.model.horizon;

import io.diflo.model.algebra.JointMoments;
import io.diflo.model.algebra.Matrices;
import io.diflo.model.algebra.Moments;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.tensorflow.Operand;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.ndarray.buffer.DataBuffers;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/** The map (x − origin) · matrix + offset on row vectors, fitted in closed form. */
public final class Affine {
  private final SimpleMatrix origin;
  private final SimpleMatrix matrix;
  private final SimpleMatrix offset;

  private Affine(SimpleMatrix origin, SimpleMatrix matrix, SimpleMatrix offset) {
    this.origin = origin;
    this.matrix = matrix;
    this.offset = offset;
  }

  static Affine identity(int size) {
    var zeros = new SimpleMatrix(1, size);
    return new Affine(zeros, SimpleMatrix.identity(size), zeros);
  }

  static Affine zero(int inputs, int outputs) {
    return new Affine(
        new SimpleMatrix(1, inputs),
        new SimpleMatrix(inputs, outputs),
        new SimpleMatrix(1, outputs));
  }

  /**
   * Gives rows of these moments the deviation {@code sigma} in every direction, so that breaking a
   * relation between channels is a large move.
   *
   * @param floor a deviation added to every direction first, so that the flattest are not all noise
   */
  public static Affine whitening(Moments rows, double floor, double sigma) {
    return alongAxes(rows, deviation -> sigma / StrictMath.hypot(deviation, floor));
  }

  /** Centres such rows, and fades out the directions in which they vary less than {@code noise}. */
  static Affine denoising(Moments rows, double noise) {
    return alongAxes(
        rows, deviation -> deviation * deviation / (deviation * deviation + noise * noise));
  }

  /** Centres such rows, and scales each principal axis by a function of their spread along it. */
  private static Affine alongAxes(Moments rows, DoubleUnaryOperator gainAt) {
    return new Affine(
        // The graph subtracts the mean as floats.
        rows.mean().elementOp((int row, int column, double mean) -> (float) mean),
        Matrices.mapEigenvalues(
            rows.covariance(), variance -> gainAt.applyAsDouble(Moments.root(variance))),
        rows.mean().createLike());
  }

  /** Ridge regression. The penalty is on the scale of the inputs' variance. */
  public static Affine ridge(JointMoments pairs, double penalty) {
    return new Affine(
        pairs.inputs().mean(),
        Matrices.solveRidge(pairs.inputs().covariance(), penalty, pairs.crossCovariance()),
        pairs.outputMean());
  }

  /** The moments of the same pairs, had their inputs gone through this map. */
  JointMoments applyToInputs(JointMoments pairs) {
    SimpleMatrix half = Matrices.product(pairs.inputs().covariance(), matrix);
    return new JointMoments(
        new Moments(apply(pairs.inputs().mean()), Matrices.transposedProduct(matrix, half)),
        pairs.outputMean(),
        pairs.outputVariance(),
        Matrices.transposedProduct(matrix, pairs.crossCovariance()));
  }

  /** For each output of {@code pairs}, how far this map of the inputs misses it. */
  double[] rootMeanSquareErrors(JointMoments pairs) {
    SimpleMatrix bias = apply(pairs.inputs().mean()).minus(pairs.outputMean());
    // With m a column of the matrix, Var(y − x·m) = Var(y) + mᵀ·(Cov(x, x)·m − 2 Cov(x, y)).
    SimpleMatrix slopes =
        Matrices.product(pairs.inputs().covariance(), matrix).plus(-2, pairs.crossCovariance());
    SimpleMatrix variance =
        pairs.outputVariance().plus(Matrices.columnSums(slopes.elementMult(matrix)));
    return IntStream.range(0, outputs())
        .mapToDouble(j -> Math.hypot(bias.get(j), Moments.root(variance.get(j))))
        .toArray();
  }

  /** The Gaussian that this map would whiten. It must be symmetric, as a whitening is. */
  ConditionGaussian gaussian() {
    return new ConditionGaussian(
        Matrices.floats(origin), Matrices.floats(Matrices.product(matrix, matrix)));
  }

  public int inputs() {
    return matrix.getNumRows();
  }

  public int outputs() {
    return matrix.getNumCols();
  }

  public float[] apply(float[] row) {
    SimpleMatrix centered = Matrices.centered(List.of(row), origin.getDDRM().data);
    return Matrices.floats(centered.mult(matrix).plus(offset));
  }

  /** Many rows, in one product. */
  List<float[]> apply(List<float[]> rows) {
    SimpleMatrix products =
        Matrices.product(Matrices.centered(rows, origin.getDDRM().data), matrix);
    return IntStream.range(0, rows.size())
        .mapToObj(i -> Matrices.floats(products.getRow(i).plus(offset)))
        .toList();
  }

  public Operand<TFloat32> apply(Ops tf, Operand<TFloat32> rows) {
    var centered = tf.math.sub(rows, constant(tf.withName("origin"), origin));
    var product = tf.linalg.matMul(centered, constant(tf.withName("matrix"), matrix));
    return tf.math.add(product, constant(tf.withName("offset"), offset));
  }

  private SimpleMatrix apply(SimpleMatrix row) {
    return row.minus(origin).mult(matrix).plus(offset);
  }

  private static Operand<TFloat32> constant(Ops tf, SimpleMatrix values) {
    var shape = Shape.of(values.getNumRows(), values.getNumCols());
    return tf.constant(shape, DataBuffers.of(Matrices.floats(values)));
  }
}
