package io.diflo.model.residual;

import io.diflo.model.algebra.Products;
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
 *     each one's relation. Row by row
 * @param spread the deviation of each of those residuals, before it was standardized
 */
@SuppressWarnings("ArrayRecordComponent")
record LinearResiduals(float[] mean, float[] deviation, float[] matrix, float[] spread) {
  /** For a channel that never moved. Three of these fill the scaled range. */
  private static final double CONSTANT_DEVIATION = 1.0 / 3;

  private static final double ROUNDING = 1e-5;

  /** Of the channel's own deviation. A relation that held exactly may not do so on another day. */
  private static final double LEAST_SPREAD = 0.01;

  static LinearResiduals fit(List<float[]> rows, int channels, ResidualRecipe recipe) {
    // In floats, the rounding of a constant feature's mean would pass for its deviation.
    float[] mean = Products.floats(Products.mean(rows));
    double[] center = IntStream.range(0, mean.length).mapToDouble(f -> mean[f]).toArray();
    double[][] products = Products.covariance(rows, center);
    float[] deviation = new float[mean.length];
    for (int f = 0; f < mean.length; f++) {
      double seen = Math.sqrt(products[f][f]);
      deviation[f] = (float) (seen > ROUNDING ? seen : CONSTANT_DEVIATION);
    }
    int lagged = mean.length - channels;
    SimpleMatrix covariance = new SimpleMatrix(lagged, lagged);
    for (int f = 0; f < lagged; f++) {
      for (int g = 0; g < lagged; g++) {
        covariance.set(f, g, products[f][g] / deviation[f] / deviation[g]);
      }
    }
    SimpleMatrix precision =
        covariance.plus(recipe.ridgePenalty(), SimpleMatrix.identity(lagged)).invert();

    int[] recent = IntStream.range(0, recipe.hiddenLags() * channels).toArray();
    SimpleMatrix weights = new SimpleMatrix(lagged, 2 * channels);
    weights.insertIntoThis(0, 0, residualsOf(recent, precision).cols(0, channels));
    for (int c = 0; c < channels; c++) {
      int[] own = IntStream.iterate(c, f -> f < lagged, f -> f + channels).toArray();
      weights.setColumn(channels + c, residualsOf(own, precision).getColumn(0));
    }
    float[] spread = new float[2 * channels];
    for (int r = 0; r < spread.length; r++) {
      SimpleMatrix column = weights.getColumn(r);
      double variance = Math.max(0, column.dot(covariance.mult(column)));
      spread[r] = (float) Math.hypot(Math.sqrt(variance), LEAST_SPREAD);
      weights.setColumn(r, column.divide(spread[r]));
    }
    float[] matrix = new float[weights.getNumElements()];
    for (int i = 0; i < matrix.length; i++) {
      matrix[i] = (float) weights.get(i);
    }
    return new LinearResiduals(mean, deviation, matrix, spread);
  }

  /**
   * With h the hidden features and P the precision, x_h − E[x_h | the rest] = x·P[:, h]·P[h, h]⁻¹.
   */
  private static SimpleMatrix residualsOf(int[] hidden, SimpleMatrix precision) {
    int[] all = IntStream.range(0, precision.getNumRows()).toArray();
    return part(precision, all, hidden).mult(part(precision, hidden, hidden).invert());
  }

  private static SimpleMatrix part(SimpleMatrix matrix, int[] rows, int[] columns) {
    return SimpleMatrix.wrap(
        CommonOps_DDRM.extract(matrix.getDDRM(), rows, rows.length, columns, columns.length, null));
  }
}
