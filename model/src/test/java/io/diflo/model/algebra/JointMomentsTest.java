package io.diflo.model.algebra;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;

/** Against two passes in EJML, on values whose mean dwarfs their spread. */
class JointMomentsTest {
  /** With 37 and 5 columns, these fill more than one block. */
  private static final int ROWS = 13_001;

  private final SplittableRandom random = new SplittableRandom(1);
  private final List<float[]> x = rows(37);
  private final List<float[]> y = rows(5);

  @Test
  void givesTheMomentsOfPairsThatComeInParts() {
    var sums = new JointMoments.Sums(x.get(0), y.get(0));
    sums.add(x.subList(0, 7), y.subList(0, 7));
    sums.add(x.subList(7, ROWS), y.subList(7, ROWS));

    JointMoments found = sums.moments();

    assertClose(found.inputs().mean(), mean(x));
    assertClose(found.outputMean(), mean(y));
    assertClose(found.inputs().covariance(), covariance(x, x));
    assertClose(found.crossCovariance(), covariance(x, y));
    assertClose(found.outputVariance(), covariance(y, y).diag().transpose());
  }

  @Test
  void aConstantHasNoVarianceAtAll() {
    x.forEach(row -> row[3] = 0.1f);

    assertThat(Moments.of(x).covariance().getRow(3).elementMaxAbs()).isZero();
  }

  private List<float[]> rows(int width) {
    return Stream.generate(() -> Matrices.floats(random.doubles(width, 10_000, 10_001).toArray()))
        .limit(ROWS)
        .toList();
  }

  private static SimpleMatrix mean(List<float[]> rows) {
    SimpleMatrix all = Matrices.centered(rows, new double[rows.get(0).length]);
    return SimpleMatrix.filled(1, ROWS, 1).mult(all).divide(ROWS);
  }

  private static SimpleMatrix covariance(List<float[]> a, List<float[]> b) {
    SimpleMatrix left = Matrices.centered(a, mean(a).getDDRM().data);
    return left.transpose().mult(Matrices.centered(b, mean(b).getDDRM().data)).divide(ROWS);
  }

  private static void assertClose(SimpleMatrix found, SimpleMatrix expected) {
    assertThat(found.minus(expected).elementMaxAbs()).isLessThan(1e-10);
  }
}
