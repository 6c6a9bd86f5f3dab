package io.diflo.model.residual;

import java.util.List;
import java.util.stream.IntStream;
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
    SimpleMatrix data = new SimpleMatrix(rows.size(), rows.get(0).length);
    for (int row = 0; row < rows.size(); row++) {
      for (int f = 0; f < data.getNumCols(); f++) {
        data.set(row, f, rows.get(row)[f]);
      }
    }
    float[] mean = new float[data.getNumCols()];
    float[] deviation = new float[mean.length];
    for (int f = 0; f < mean.length; f++) {
      SimpleMatrix column = data.getColumn(f);
      mean[f] = (float) (column.elementSum() / rows.size());
      SimpleMatrix centered = column.minus(mean[f]);
      double seen = centered.normF() / Math.sqrt(rows.size());
      deviation[f] = (float) (seen > ROUNDING ? seen : CONSTANT_DEVIATION);
      data.setColumn(f, centered.divide(deviation[f]));
    }
    int lagged = mean.length - channels;
    SimpleMatrix lags = data.cols(0, lagged);
    SimpleMatrix covariance = lags.transpose().mult(lags).divide(rows.size());
    SimpleMatrix precision =
        covariance.plus(recipe.ridgePenalty(), SimpleMatrix.identity(lagged)).invert();

    int[] recent = IntStream.range(0, recipe.hiddenLags() * channels).toArray();
    SimpleMatrix weights = residualsOf(recent, precision).cols(0, channels);
    for (int c = 0; c < channels; c++) {
      int[] own = IntStream.iterate(c, f -> f < lagged, f -> f + channels).toArray();
      weights = weights.concatColumns(residualsOf(own, precision).getColumn(0));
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
    SimpleMatrix selection = new SimpleMatrix(precision.getNumRows(), hidden.length);
    IntStream.range(0, hidden.length).forEach(i -> selection.set(hidden[i], i, 1));
    SimpleMatrix columns = precision.mult(selection);
    return columns.mult(selection.transpose().mult(columns).invert());
  }
}
