package io.diflo.bench.robots;

import java.util.Arrays;
import java.util.List;

/** The mean distance from a condition to the five nearest training conditions. */
final class NearestNeighbours {
  private static final int NEIGHBOURS = 5;
  private static final int MAX_REFERENCES = 5_000;

  /** [feature][reference], so that the inner loop vectorizes. */
  private final float[][] references;

  NearestNeighbours(List<float[]> training) {
    int count = Math.min(MAX_REFERENCES, training.size());
    references = new float[training.get(0).length][count];
    for (int r = 0; r < count; r++) {
      for (int f = 0; f < references.length; f++) {
        references[f][r] = training.get((int) ((long) r * training.size() / count))[f];
      }
    }
  }

  /** Features beyond those of the training conditions are passed over. */
  double meanDistance(float[] condition) {
    float[] squares = new float[references[0].length];
    for (int f = 0; f < references.length; f++) {
      addSquares(squares, references[f], condition[f]);
    }
    double[] nearest = new double[NEIGHBOURS];
    Arrays.fill(nearest, Double.POSITIVE_INFINITY);
    for (float square : squares) {
      if (square < nearest[NEIGHBOURS - 1]) {
        nearest[NEIGHBOURS - 1] = square;
        Arrays.sort(nearest);
      }
    }
    return Arrays.stream(nearest).map(Math::sqrt).sum() / NEIGHBOURS;
  }

  private static void addSquares(float[] squares, float[] reference, float value) {
    for (int r = 0; r < squares.length; r++) {
      float difference = reference[r] - value;
      squares[r] += difference * difference;
    }
  }
}
