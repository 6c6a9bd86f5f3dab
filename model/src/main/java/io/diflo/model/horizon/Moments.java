package io.diflo.model.horizon;

import io.diflo.model.algebra.Products;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/** The mean and the covariance of some rows. */
final class Moments {
  /** A unit vector, and the standard deviation along it. */
  @SuppressWarnings("ArrayRecordComponent")
  record Axis(double[] direction, double deviation) {}

  private final double[] mean;
  private final DMatrixRMaj covariance;

  private Moments(double[] mean, DMatrixRMaj covariance) {
    this.mean = mean;
    this.covariance = covariance;
  }

  static Moments of(List<float[]> rows) {
    double[] mean = Products.mean(rows);
    return new Moments(mean, new DMatrixRMaj(Products.covariance(rows, mean)));
  }

  float[] mean() {
    return Products.floats(mean);
  }

  /** The principal axes. */
  List<Axis> axes() {
    var eigen = DecompositionFactory_DDRM.eig(mean.length, true, true);
    if (!eigen.decompose(covariance.copy())) {
      throw new IllegalStateException("the covariance has no eigendecomposition");
    }
    return IntStream.range(0, mean.length)
        .mapToObj(
            i ->
                new Axis(
                    eigen.getEigenVector(i).data,
                    Math.sqrt(Math.max(0, eigen.getEigenvalue(i).real))))
        .toList();
  }

  /** The standard deviation along a unit vector. */
  double deviationAlong(double[] direction) {
    DMatrixRMaj v = DMatrixRMaj.wrap(direction.length, 1, direction);
    return Math.sqrt(Math.max(0, CommonOps_DDRM.dot(v, CommonOps_DDRM.mult(covariance, v, null))));
  }
}
