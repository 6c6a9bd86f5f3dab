package io.diflo.paper.image;

import io.diflo.paper.experiment.Measurement;
import io.diflo.paper.experiment.Pair;
import io.diflo.paper.experiment.PredictionMetrics;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** MSE, PSNR and SSIM of square grey images in [−1, 1], each averaged over the images. */
public final class ImageMetrics {
  private static final double RANGE = 2;

  // The window and the constants of Wang, Bovik, Sheikh and Simoncelli (2004).
  private static final int RADIUS = 5;
  private static final double WINDOW_SIGMA = 1.5;
  private static final double C1 = Math.pow(0.01 * RANGE, 2);
  private static final double C2 = Math.pow(0.03 * RANGE, 2);
  private static final double[] WINDOW = window();

  private ImageMetrics() {}

  public static List<Measurement> of(List<float[]> predictions, List<Pair> truths) {
    return List.of(
        new Measurement(
            "mse", PredictionMetrics.mean(predictions, truths, PredictionMetrics::squaredError)),
        new Measurement("ssim", PredictionMetrics.mean(predictions, truths, ImageMetrics::ssim)),
        new Measurement(
            "psnr_db", PredictionMetrics.mean(predictions, truths, ImageMetrics::psnrDb)));
  }

  private static double psnrDb(float[] a, float[] b) {
    return 10 * Math.log10(RANGE * RANGE / PredictionMetrics.squaredError(a, b));
  }

  /** The mean over all windows that lie wholly inside. */
  private static double ssim(float[] a, float[] b) {
    int side = Image.square(1, a).width();
    int places = side - 2 * RADIUS;
    return IntStream.range(0, places * places)
        .mapToDouble(i -> ssimAt(a, b, side, (i / places) * side + i % places))
        .average()
        .orElseThrow();
  }

  private static double ssimAt(float[] a, float[] b, int side, int corner) {
    double meanA = 0;
    double meanB = 0;
    double squares = 0;
    double products = 0;
    for (int y = 0; y < WINDOW.length; y++) {
      for (int x = 0; x < WINDOW.length; x++) {
        double weight = WINDOW[x] * WINDOW[y];
        // SSIM compares brightness by ratio, so black has to be zero.
        double p = a[corner + y * side + x] + 1.0;
        double q = b[corner + y * side + x] + 1.0;
        meanA += weight * p;
        meanB += weight * q;
        squares += weight * (p * p + q * q);
        products += weight * p * q;
      }
    }
    double squaredMeans = meanA * meanA + meanB * meanB;
    return (2 * meanA * meanB + C1)
        * (2 * (products - meanA * meanB) + C2)
        / ((squaredMeans + C1) * (squares - squaredMeans + C2));
  }

  private static double[] window() {
    double[] bell =
        IntStream.rangeClosed(-RADIUS, RADIUS)
            .mapToDouble(i -> Math.exp(-i * i / (2 * WINDOW_SIGMA * WINDOW_SIGMA)))
            .toArray();
    double sum = Arrays.stream(bell).sum();
    return Arrays.stream(bell).map(weight -> weight / sum).toArray();
  }
}
