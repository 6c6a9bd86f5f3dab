package io.diflo.model.algebra;

import java.util.List;

/**
 * Matrix products over many rows of floats, in doubles and a block of rows at a time. EJML would
 * need a copy of all the rows, and its loops are several times slower, since the JIT vectorizes
 * only those that use one index for every array.
 */
public final class Products {
  /** So many of the widest rows still fit in a core's cache. */
  private static final int BLOCK_ROWS = 32;

  private Products() {}

  /** The mean of each column. */
  public static double[] mean(List<float[]> rows) {
    double[] mean = new double[rows.get(0).length];
    double count = rows.size();
    for (float[] row : rows) {
      for (int i = 0; i < mean.length; i++) {
        mean[i] += row[i] / count;
      }
    }
    return mean;
  }

  /** The mean of (x − center)ᵀ(x − center) over the rows x. */
  public static double[][] covariance(List<float[]> rows, double[] center) {
    double[][] lower = new double[center.length][];
    for (int i = 0; i < lower.length; i++) {
      lower[i] = new double[i + 1];
    }
    fillWithMeanProducts(lower, rows, center, rows, center);
    double[][] whole = new double[center.length][center.length];
    for (int i = 0; i < whole.length; i++) {
      for (int j = 0; j <= i; j++) {
        whole[i][j] = lower[i][j];
        whole[j][i] = lower[i][j];
      }
    }
    return whole;
  }

  /** The mean of (x − xCenter)ᵀ(y − yCenter) over the pairs of rows. */
  public static double[][] crossCovariance(
      List<float[]> x, double[] xCenter, List<float[]> y, double[] yCenter) {
    double[][] products = new double[xCenter.length][yCenter.length];
    fillWithMeanProducts(products, x, xCenter, y, yCenter);
    return products;
  }

  /** (row − origin) · matrix + offset. */
  public static float[] affine(float[] row, double[] origin, double[][] matrix, double[] offset) {
    double[][] sum = {offset.clone()};
    addProduct(sum, centered(List.of(row), 0, origin), matrix);
    return floats(sum[0]);
  }

  public static double[][] product(double[][] left, double[][] right) {
    double[][] sums = new double[left.length][right[0].length];
    addProduct(sums, left, right);
    return sums;
  }

  public static double[][] transposed(double[][] matrix) {
    double[][] transposed = new double[matrix[0].length][matrix.length];
    for (int i = 0; i < transposed.length; i++) {
      for (int j = 0; j < matrix.length; j++) {
        transposed[i][j] = matrix[j][i];
      }
    }
    return transposed;
  }

  public static float[] floats(double[] values) {
    float[] floats = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      floats[i] = (float) values[i];
    }
    return floats;
  }

  private static void fillWithMeanProducts(
      double[][] sums, List<float[]> x, double[] xCenter, List<float[]> y, double[] yCenter) {
    for (int from = 0; from < x.size(); from += BLOCK_ROWS) {
      addProduct(sums, transposed(centered(x, from, xCenter)), centered(y, from, yCenter));
    }
    for (double[] row : sums) {
      for (int j = 0; j < row.length; j++) {
        row[j] /= x.size();
      }
    }
  }

  /** The block of rows that starts at {@code from}. */
  private static double[][] centered(List<float[]> rows, int from, double[] center) {
    double[][] block = new double[Math.min(BLOCK_ROWS, rows.size() - from)][center.length];
    for (int k = 0; k < block.length; k++) {
      float[] row = rows.get(from + k);
      for (int i = 0; i < center.length; i++) {
        block[k][i] = row[i] - center[i];
      }
    }
    return block;
  }

  /** Adds left · right to {@code sums}, as far as each of its rows is long. */
  private static void addProduct(double[][] sums, double[][] left, double[][] right) {
    for (int from = 0; from < right.length; from += BLOCK_ROWS) {
      int to = Math.min(right.length, from + BLOCK_ROWS);
      for (int i = 0; i < sums.length; i++) {
        int k = from;
        for (; k + 4 <= to; k += 4) {
          addFourRows(sums[i], left[i], right, k);
        }
        for (; k < to; k++) {
          addRow(sums[i], left[i][k], right[k]);
        }
      }
    }
  }

  /** The same sums as four of {@link #addRow}, with a quarter of the stores. */
  private static void addFourRows(double[] sum, double[] weights, double[][] rows, int first) {
    double a = weights[first];
    double b = weights[first + 1];
    double c = weights[first + 2];
    double d = weights[first + 3];
    double[] rowA = rows[first];
    double[] rowB = rows[first + 1];
    double[] rowC = rows[first + 2];
    double[] rowD = rows[first + 3];
    for (int j = 0; j < sum.length; j++) {
      sum[j] = sum[j] + a * rowA[j] + b * rowB[j] + c * rowC[j] + d * rowD[j];
    }
  }

  private static void addRow(double[] sum, double weight, double[] row) {
    for (int j = 0; j < sum.length; j++) {
      sum[j] += weight * row[j];
    }
  }
}
