package io.diflo.model.horizon;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * The field's features in normal conditions, as a Gaussian.
 *
 * @param precision the inverse covariance, up to a factor, row by row
 */
@SuppressWarnings("ArrayRecordComponent")
public record ConditionGaussian(float[] mean, float[] precision) {
  /** {@code condition} with one channel set to what all the others would have it be. */
  float[] repair(float[] condition, int channel, int channels) {
    int blocks = mean.length / channels;
    DMatrixRMaj own = new DMatrixRMaj(blocks, blocks);
    DMatrixRMaj pull = new DMatrixRMaj(blocks, 1);
    for (int i = 0; i < blocks; i++) {
      int row = (i * channels + channel) * mean.length;
      for (int j = 0; j < blocks; j++) {
        own.set(i, j, precision[row + j * channels + channel]);
      }
      for (int j = 0; j < mean.length; j++) {
        pull.add(i, 0, (double) precision[row + j] * (condition[j] - mean[j]));
      }
    }
    DMatrixRMaj excess = new DMatrixRMaj(blocks, 1);
    CommonOps_DDRM.solve(own, pull, excess);
    float[] repaired = condition.clone();
    for (int i = 0; i < blocks; i++) {
      repaired[i * channels + channel] -= (float) excess.get(i);
    }
    return repaired;
  }
}
