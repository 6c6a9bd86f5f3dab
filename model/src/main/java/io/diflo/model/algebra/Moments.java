package io.diflo.model.algebra;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.simple.SimpleMatrix;

/** The mean, as one row, and the covariance of some rows. */
public record Moments(SimpleMatrix mean, SimpleMatrix covariance) {
  /** A unit vector, and the standard deviation along it. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Axis(double[] direction, double deviation) {}

  public static Moments of(List<float[]> rows) {
    return JointMoments.of(rows, Collections.nCopies(rows.size(), new float[0])).inputs();
  }

  /** The mean alone, which needs no product. */
  public static float[] meanOf(List<float[]> rows) {
    double[] sums = new double[rows.get(0).length];
    rows.forEach(row -> Arrays.setAll(sums, i -> sums[i] + row[i]));
    return Matrices.floats(Matrices.row(sums).divide(rows.size()));
  }

  /** The principal axes. */
  public List<Axis> axes() {
    var eigen = DecompositionFactory_DDRM.eig(mean.getNumCols(), true, true);
    if (!eigen.decompose(covariance.getDDRM().copy())) {
      throw new IllegalStateException("the covariance has no eigendecomposition");
    }
    return IntStream.range(0, mean.getNumCols())
        .mapToObj(i -> new Axis(eigen.getEigenVector(i).data, root(eigen.getEigenvalue(i).real)))
        .toList();
  }

  /** The standard deviation along a unit vector. */
  public double deviationAlong(double[] direction) {
    var v = new SimpleMatrix(direction);
    return root(v.dot(covariance.mult(v)));
  }

  /** The standard deviation for a variance that rounding may have made negative. */
  public static double root(double variance) {
    return Math.sqrt(Math.max(0, variance));
  }
}
