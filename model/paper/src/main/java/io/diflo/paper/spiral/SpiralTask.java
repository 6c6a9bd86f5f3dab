package io.diflo.paper.spiral;

import io.diflo.paper.experiment.Measurement;
import io.diflo.paper.experiment.Pair;
import io.diflo.paper.experiment.PredictionMetrics;
import io.diflo.paper.experiment.TrainingSet;
import java.util.List;
import java.util.Locale;
import java.util.random.RandomGenerator;

/** The two tasks on the spiral of Section 4.1. Every batch is drawn afresh. */
enum SpiralTask {
  /** From a point of the spiral to its next ten. */
  REGRESSION(2e-3, 10),
  /** From a point of the spiral to any other. */
  GENERATION(5e-3, 1);

  /** How far from the spiral a condition is invalid (Appendix J.3). */
  private static final double CLEARANCE = 0.025;

  private static final double END_RADIANS = 5 * Math.PI;

  /** The paper does not say how far apart the points of a trajectory lie. */
  private static final double STEP_RADIANS = 0.05;

  private final double noise;
  private final int points;

  SpiralTask(double noise, int points) {
    this.noise = noise;
    this.points = points;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  int targets() {
    return 2 * points;
  }

  TrainingSet pairs() {
    return new TrainingSet(label(), this::draw);
  }

  Pair draw(RandomGenerator random) {
    double angle = random.nextDouble(END_RADIANS);
    float[] target = new float[targets()];
    for (int k = 0; k < points; k++) {
      double next =
          this == REGRESSION ? angle + (k + 1) * STEP_RADIANS : random.nextDouble(END_RADIANS);
      System.arraycopy(point(next, random), 0, target, 2 * k, 2);
    }
    return new Pair(point(angle, random), target);
  }

  /** A prediction has one right answer, and a sample only has to lie on the spiral. */
  List<Measurement> predictionMetrics(List<float[]> predictions, List<Pair> truths) {
    return List.of(
        this == REGRESSION
            ? new Measurement(
                "mse", PredictionMetrics.mean(predictions, truths, PredictionMetrics::squaredError))
            : new Measurement(
                "on_spiral",
                PredictionMetrics.mean(
                    predictions, truths, (sample, any) -> isNear(sample) ? 1 : 0)));
  }

  /** Uniform in [−1, 1]². */
  static float[] uniformPoint(RandomGenerator random) {
    return new float[] {random.nextFloat(-1, 1), random.nextFloat(-1, 1)};
  }

  /** Whether {@code point} lies within the clearance of the noiseless spiral. */
  static boolean isNear(float[] point) {
    // A point of the spiral that is this near has nearly the same radius, which bounds its angle.
    double radius = Math.hypot(point[0], point[1]);
    double last = Math.min(1, radius + CLEARANCE) * END_RADIANS;
    for (double angle = Math.max(0, radius - CLEARANCE) * END_RADIANS;
        angle <= last;
        angle += 1e-3) {
      double x = point[0] - angle / END_RADIANS * Math.cos(angle);
      double y = point[1] - angle / END_RADIANS * Math.sin(angle);
      if (x * x + y * y <= CLEARANCE * CLEARANCE) {
        return true;
      }
    }
    return false;
  }

  private float[] point(double angle, RandomGenerator random) {
    double radius = angle / END_RADIANS;
    return new float[] {
      (float) (radius * Math.cos(angle) + noise * random.nextGaussian()),
      (float) (radius * Math.sin(angle) + noise * random.nextGaussian())
    };
  }
}
