package io.diflo.paper.diffpath;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.mult.VectorVectorMult_DDRM;

/**
 * A Gaussian mixture density, on points whose coordinates have about unit variance.
 *
 * <p>It is not Hipparchus's, since DiffPath needs a floor on the covariances, and log densities
 * that do not underflow far from the data.
 */
final class GaussianMixture {
  private static final int ITERATIONS = 100;

  /** Keeps a component that shrinks onto a few points from becoming singular. */
  private static final double VARIANCE_FLOOR = 1e-4;

  private record Component(double logScale, DMatrixRMaj mean, DMatrixRMaj precision) {
    static Component of(double weight, DMatrixRMaj mean, DMatrixRMaj covariance) {
      var precision = covariance.copy();
      CommonOps_DDRM.invert(precision);
      double logVolume =
          mean.numRows * Math.log(2 * Math.PI) + Math.log(CommonOps_DDRM.det(covariance));
      return new Component(Math.log(weight) - logVolume / 2, mean, precision);
    }

    double logDensity(DMatrixRMaj point) {
      var offset = CommonOps_DDRM.subtract(point, mean, null);
      return logScale - VectorVectorMult_DDRM.innerProdA(offset, precision, offset) / 2;
    }
  }

  private final List<Component> components;

  private GaussianMixture(List<Component> components) {
    this.components = components;
  }

  /** A kernel density estimate, with Scott's bandwidth. */
  static GaussianMixture kernelsAt(List<double[]> points) {
    double variance = Math.pow(points.size(), -2.0 / (points.get(0).length + 4));
    return isotropic(points, variance);
  }

  /** {@code count} components with full covariances, by expectation–maximization. */
  static GaussianMixture fittedTo(List<double[]> points, int count) {
    var starts = IntStream.range(0, count).mapToObj(k -> points.get(k * points.size() / count));
    GaussianMixture mixture = isotropic(starts.toList(), 1);
    List<DMatrixRMaj> vectors = points.stream().map(DMatrixRMaj::new).toList();
    for (int i = 0; i < ITERATIONS; i++) {
      mixture = mixture.emStep(vectors);
    }
    return mixture;
  }

  double logDensity(double[] point) {
    return logDensity(new DMatrixRMaj(point));
  }

  private double logDensity(DMatrixRMaj point) {
    double[] terms = components.stream().mapToDouble(one -> one.logDensity(point)).toArray();
    double largest = Arrays.stream(terms).max().orElseThrow();
    return largest + Math.log(Arrays.stream(terms).map(term -> Math.exp(term - largest)).sum());
  }

  private static GaussianMixture isotropic(List<double[]> centres, double variance) {
    var covariance = scaledIdentity(centres.get(0).length, variance);
    return new GaussianMixture(
        centres.stream()
            .map(centre -> Component.of(1.0 / centres.size(), new DMatrixRMaj(centre), covariance))
            .toList());
  }

  private GaussianMixture emStep(List<DMatrixRMaj> points) {
    double[] totals = points.stream().mapToDouble(this::logDensity).toArray();
    List<Component> improved = new ArrayList<>();
    for (Component component : components) {
      double[] responsibilities = new double[points.size()];
      Arrays.setAll(
          responsibilities, i -> Math.exp(component.logDensity(points.get(i)) - totals[i]));
      double mass = Arrays.stream(responsibilities).sum() + Double.MIN_NORMAL;
      var mean = component.mean().createLike();
      for (int i = 0; i < responsibilities.length; i++) {
        CommonOps_DDRM.addEquals(mean, responsibilities[i] / mass, points.get(i));
      }
      var covariance = scaledIdentity(mean.numRows, VARIANCE_FLOOR);
      for (int i = 0; i < responsibilities.length; i++) {
        var offset = CommonOps_DDRM.subtract(points.get(i), mean, null);
        CommonOps_DDRM.multAddTransB(responsibilities[i] / mass, offset, offset, covariance);
      }
      improved.add(Component.of(mass / points.size(), mean, covariance));
    }
    return new GaussianMixture(improved);
  }

  private static DMatrixRMaj scaledIdentity(int size, double scale) {
    var matrix = CommonOps_DDRM.identity(size);
    CommonOps_DDRM.scale(scale, matrix);
    return matrix;
  }
}
