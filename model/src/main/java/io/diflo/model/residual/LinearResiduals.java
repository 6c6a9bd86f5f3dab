package io.diflo.model.residual;

import io.diflo.model.algebra.Matrices;
import io.diflo.model.algebra.Moments;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.simple.SimpleMatrix;

/**
 * The residuals' closed forms. A row of features is one block of channels for each lag, newest
 * first, and then one of log roughness. Under a Gaussian on the lags, what is left of a channel
 * once the visible features have explained what they can is linear in the row.
 *
 * @param mean of each feature
 * @param deviation of each feature
 * @param matrix from standardized lags to standardized residuals: each channel's forecast, then
 *     each one's relation
 * @param spread the deviation of each of those residuals, before it was standardized
 */
@SuppressWarnings("ArrayRecordComponent")
record LinearResiduals(float[] mean, float[] deviation, float[][] matrix, float[] spread) {
  /** For a channel that never moved. Three of these fill the scaled range. */
  private static final double CONSTANT_DEVIATION = 1.0 / 3;

  private static final double ROUNDING = 1e-5;

  /** Of the channel's own deviation. A relation that held exactly may not do so on another day. */
  private static final double LEAST_SPREAD = 0.01;

  static LinearResiduals fit(List<float[]> rows, int channels, ResidualRecipe recipe) {
    Moments moments = Moments.of(rows);
    float[] deviation = new float[rows.get(0).length];
    for (int f = 0; f < deviation.length; f++) {
      double seen = Moments.root(moments.covariance().get(f, f));
      deviation[f] = (float) (seen > ROUNDING ? seen : CONSTANT_DEVIATION);
    }
    int lagged = deviation.length - channels;
    SimpleMatrix covariance =
        moments
            .covariance()
            .extractMatrix(0, lagged, 0, lagged)
            .elementOp((int f, int g, double value) -> value / deviation[f] / deviation[g]);
    SimpleMatrix precision =
        Matrices.solveRidge(covariance, recipe.ridgePenalty(), SimpleMatrix.identity(lagged));

    int[] recent = IntStream.range(0, recipe.hiddenLags() * channels).toArray();
    SimpleMatrix weights = new SimpleMatrix(lagged, 2 * channels);
    weights.insertIntoThis(0, 0, residualsOf(recent, channels, precision));
    for (int c = 0; c < channels; c++) {
      int[] own = IntStream.iterate(c, f -> f < lagged, f -> f + channels).toArray();
      weights.setColumn(channels + c, residualsOf(own, 1, precision));
    }
    SimpleMatrix variance =
        Matrices.columnSums(weights.elementMult(Matrices.product(covariance, weights)));
    float[] spread = new float[2 * channels];
    for (int r = 0; r < spread.length; r++) {
      spread[r] = (float) Math.hypot(Moments.root(variance.get(r)), LEAST_SPREAD);
    }
    float[][] matrix = new float[lagged][spread.length];
    for (int f = 0; f < lagged; f++) {
      for (int r = 0; r < spread.length; r++) {
        matrix[f][r] = (float) (weights.get(f, r) / spread[r]);
      }
    }
    return new LinearResiduals(Matrices.floats(moments.mean()), deviation, matrix, spread);
  }

  /**
   * The residuals of the first {@code count} hidden features. With h those that are hidden and P
   * the precision, x_h − E[x_h | the rest] = x·P[:, h]·P[h, h]⁻¹.
   */
  private static SimpleMatrix residualsOf(int[] hidden, int count, SimpleMatrix precision) {
    int[] all = IntStream.range(0, precision.getNumRows()).toArray();
    SimpleMatrix first = SimpleMatrix.identity(hidden.length).cols(0, count);
    return part(precision, all, hidden).mult(part(precision, hidden, hidden).solve(first));
  }

  private static SimpleMatrix part(SimpleMatrix matrix, int[] rows, int[] columns) {
    return SimpleMatrix.wrap(
        CommonOps_DDRM.extract(matrix.getDDRM(), rows, rows.length, columns, columns.length, null));
  }
}
