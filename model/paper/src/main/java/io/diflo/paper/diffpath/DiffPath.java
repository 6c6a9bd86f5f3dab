package io.diflo.paper.diffpath;

import io.diflo.model.flow.Network;
import io.diflo.model.flow.VectorField;
import io.diflo.model.flow.Velocity;
import io.diflo.paper.experiment.Course;
import io.diflo.paper.experiment.Exam;
import io.diflo.paper.experiment.Pair;
import io.diflo.paper.experiment.Pairs;
import io.diflo.paper.experiment.Problem;
import io.diflo.paper.experiment.Reading;
import io.diflo.paper.experiment.Readout;
import io.diflo.paper.experiment.Row;
import io.diflo.paper.experiment.Table;
import io.diflo.paper.image.Miners;
import io.diflo.paper.image.UNet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * DiffPath (Heng, Thiery and Soh, 2024; Appendix I): a model of the conditions alone carries each
 * one to noise by DDIM, and statistics of its predicted noise ε are held against valid ones'.
 *
 * <p>A plain flow is a diffusion model with signal t and noise 1 − t. Its ε is x − t·v, and its
 * Euler step is the DDIM step. So the same trainer serves, and only the times are the cosine
 * schedule's.
 */
public final class DiffPath {
  private static final int STEPS = 10;
  private static final int MAX_COMPONENTS = 50;
  private static final int POINTS_PER_COMPONENT = 100;

  /** Where Σ(∂ε)² stands among the six statistics. */
  private static final int CURVATURE = 4;

  private DiffPath() {}

  /** Table 10: both variants beside DiFlo, all under {@code course}'s budget. */
  public static Table table(Problem problem, Course course, UNet network) {
    Problem compared = problem.as(problem.task() + "_diffpath");
    List<Row> rows = new ArrayList<>(variants(compared, course, network));
    rows.add(compared.dot("diflo_transforms", course.minedBy(Miners.transforms())));
    rows.add(compared.dot("diflo", course));
    return new Table("10", "DiffPath", 1, rows);
  }

  private static List<Row> variants(Problem problem, Course course, UNet network) {
    Course unconditional = course.plain().withNetwork(network.unconditional());
    Pairs conditions =
        new Pairs(
            "conditions of " + problem.training().identity(),
            problem
                .training()
                .draw()
                .andThen(pair -> new Pair(pair.condition(), pair.condition())));
    Exam exam = problem.exam();
    LongFunction<List<float[]>> statistics =
        seed ->
            problem
                .lab()
                .train(unconditional, conditions, seed)
                .read(DiffPath::statistics, exam.conditions(), seed);
    return List.of(
        new Row(
            problem.task(), "diffpath_1d", seed -> oneDimensional(exam, statistics.apply(seed))),
        new Row(
            problem.task(), "diffpath_6d", seed -> sixDimensional(exam, statistics.apply(seed))));
  }

  /** Σε, Σε², Σε³, Σ∂ε, Σ(∂ε)² and Σ(∂ε)³, over all steps and pixels. */
  public static Operand<TFloat32> statistics(
      Ops tf, Network network, VectorField field, Readout.Inputs inputs) {
    Velocity velocity = field.given(inputs.conditions());
    double first = time(0);
    Operand<TFloat32> x =
        tf.math.mul(inputs.conditions(), tf.constant((float) Math.hypot(first, 1 - first)));
    List<Operand<TFloat32>> noises = new ArrayList<>();
    for (int k = 0; k < STEPS; k++) {
      var t = tf.constant(new float[][] {{(float) time(k)}});
      var v = velocity.at(x, t);
      noises.add(tf.math.sub(x, tf.math.mul(t, v)));
      x = tf.math.add(x, tf.math.mul(v, tf.constant((float) (time(k + 1) - time(k)))));
    }
    var changes =
        tf.math.sub(tf.stack(noises.subList(1, STEPS)), tf.stack(noises.subList(0, STEPS - 1)));
    List<Operand<TFloat32>> sums = new ArrayList<>();
    for (Operand<TFloat32> term :
        List.<Operand<TFloat32>>of(
            tf.stack(noises), tf.math.mul(changes, tf.constant((float) STEPS)))) {
      var square = tf.math.square(term);
      for (Operand<TFloat32> power : List.of(term, square, tf.math.mul(square, term))) {
        sums.add(tf.expandDims(tf.sum(power, tf.array(0, 2)), tf.constant(1)));
      }
    }
    return tf.concat(sums, tf.constant(1));
  }

  /** The flow's time whose ratio of signal to noise is that of DDIM step {@code k}. */
  private static double time(int k) {
    double offset = 0.008;
    double progress = (double) k / STEPS + 0.001;
    double signal =
        Math.cos((progress + offset) / (1 + offset) * Math.PI / 2)
            / Math.cos(offset / (1 + offset) * Math.PI / 2);
    return signal / (signal + Math.sqrt(1 - signal * signal));
  }

  private static List<Reading> oneDimensional(Exam exam, List<float[]> statistics) {
    var points = statistics.stream().map(row -> new double[] {Math.sqrt(row[CURVATURE])}).toList();
    return graded(exam, points, GaussianMixture::kernelsAt);
  }

  private static List<Reading> sixDimensional(Exam exam, List<float[]> statistics) {
    int count =
        Math.max(1, Math.min(MAX_COMPONENTS, exam.calibration().size() / POINTS_PER_COMPONENT));
    var points =
        statistics.stream()
            .map(row -> IntStream.range(0, row.length).mapToDouble(i -> row[i]).toArray())
            .toList();
    return graded(exam, points, valid -> GaussianMixture.fittedTo(valid, count));
  }

  /**
   * The density is fitted to the calibration set, which leaves none for a threshold: AUROC alone.
   */
  private static List<Reading> graded(
      Exam exam, List<double[]> points, Function<List<double[]>, GaussianMixture> fit) {
    List<double[]> calibration = points.subList(0, exam.calibration().size());
    for (int j = 0; j < points.get(0).length; j++) {
      int column = j;
      double mean = calibration.stream().mapToDouble(p -> p[column]).average().orElseThrow();
      double variance =
          calibration.stream()
              .mapToDouble(p -> Math.pow(p[column] - mean, 2))
              .average()
              .orElseThrow();
      points.forEach(p -> p[column] = (p[column] - mean) / Math.sqrt(variance));
    }
    GaussianMixture density = fit.apply(calibration);
    return exam.grade(points.stream().mapToDouble(p -> -density.logDensity(p)).toArray()).stream()
        .filter(reading -> reading.metric().startsWith("auroc"))
        .toList();
  }
}
