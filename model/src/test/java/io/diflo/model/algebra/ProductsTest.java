package io.diflo.model.algebra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;

/** Against EJML, on sizes that fill neither a block nor a group of four. */
class ProductsTest {
  private static final int ROWS = 71;

  private final SplittableRandom random = new SplittableRandom(1);
  private final List<float[]> x = rows(37);
  private final List<float[]> y = rows(5);

  private List<float[]> rows(int width) {
    return Stream.generate(() -> Products.floats(random.doubles(width, 3, 4).toArray()))
        .limit(ROWS)
        .toList();
  }

  private static SimpleMatrix centered(List<float[]> rows) {
    var matrix = new SimpleMatrix(rows.size(), rows.get(0).length);
    for (int i = 0; i < matrix.getNumElements(); i++) {
      matrix.set(i, rows.get(i / matrix.getNumCols())[i % matrix.getNumCols()]);
    }
    return matrix.minus(SimpleMatrix.filled(ROWS, ROWS, 1.0 / ROWS).mult(matrix));
  }

  private static void assertClose(double[][] found, SimpleMatrix expected) {
    assertThat(new SimpleMatrix(found).minus(expected).elementMaxAbs()).isLessThan(1e-12);
  }

  @Test
  void givesTheCovariance() {
    assertClose(
        Products.covariance(x, Products.mean(x)),
        centered(x).transpose().mult(centered(x)).divide(ROWS));
  }

  @Test
  void givesTheCrossCovariance() {
    assertClose(
        Products.crossCovariance(x, Products.mean(x), y, Products.mean(y)),
        centered(x).transpose().mult(centered(y)).divide(ROWS));
  }

  @Test
  void mapsARowAboutItsOrigin() {
    double[][] matrix = {{1, 2, 3}, {4, 5, 6}};

    assertThat(
            Products.affine(
                new float[] {2, 0}, new double[] {1, 1}, matrix, new double[] {0, 1, 2}))
        .containsExactly(new float[] {-3, -2, -1}, within(0f));
  }
}
