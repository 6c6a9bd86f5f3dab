package io.diflo.paper.diffpath;

import io.diflo.model.flow.Network;
import io.diflo.model.flow.VectorField;
import io.diflo.model.flow.Velocity;
import io.diflo.paper.experiment.Experiment;
import io.diflo.paper.experiment.Measurement;
import io.diflo.paper.experiment.Pair;
import io.diflo.paper.experiment.PaperTable;
import io.diflo.paper.experiment.Problem;
import io.diflo.paper.experiment.Readout;
import io.diflo.paper.experiment.TableRow;
import io.diflo.paper.experiment.TestSet;
import io.diflo.paper.experiment.TrainingSet;
import io.diflo.paper.image.ImageMiners;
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
 * one to noise by DDIM, and statistics of its predicted noise ε are compared with those of valid
 * conditions.
 *
 * <p>A plain flow is a diffusion model with signal t and noise 1 − t. Its ε is x − t·v, and its
 * Euler step is the DDIM step. So the same trainer serves, and only the times are the cosine
 * schedule's.
 */
public final class DiffPath {
  private static final int STEPS = 10;
  private static final int MAX_COMPONENTS = 50;
  private static final int POINTS_PER_COMPONENT = 100;

  /** The index of Σ(∂ε)² among the six statistics. */
  private static final int CURVATURE = 4;

  private DiffPath() {}

  /** Table 10: both variants beside DiFlo, all with {@code experiment}'s hyperparameters. */
  public static PaperTable table(Problem problem, Experiment experiment, UNet network) {
    Problem compared = problem.as(problem.task() + "_diffpath");
    List<TableRow> rows = new ArrayList<>(variants(compared, experiment, network));
    rows.add(compared.sDotRow("diflo_transforms", experiment.minedBy(ImageMiners.transforms())));
    rows.add(compared.sDotRow("diflo", experiment));
    return new PaperTable("10", "DiffPath", 1, rows);
  }

  private static List<TableRow> variants(Problem problem, Experiment experiment, UNet network) {
    Experiment unconditional = experiment.plain().withNetwork(network.unconditional());
    TrainingSet conditions =
        new TrainingSet(
            "conditions of " + problem.training().identity(),
            problem
                .training()
                .draw()
                .andThen(pair -> new Pair(pair.condition(), pair.condition())));
    TestSet testSet = problem.testSet();
    LongFunction<List<float[]>> statistics =
        seed ->
            problem
                .trainer()
                .train(unconditional, conditions, seed)
                .read(DiffPath::statistics, testSet.conditions(), seed);
    return List.of(
        new TableRow(
            problem.task(), "diffpath_1d", seed -> oneDimensional(testSet, statistics.apply(seed))),
        new TableRow(
            problem.task(),
            "diffpath_6d",
            seed -> sixDimensional(testSet, statistics.apply(seed))));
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

  private static List<Measurement> oneDimensional(TestSet testSet, List<float[]> statistics) {
    var points = statistics.stream().map(row -> new double[] {Math.sqrt(row[CURVATURE])}).toList();
    return evaluated(testSet, points, GaussianMixture::kernelsAt);
  }

  private static List<Measurement> sixDimensional(TestSet testSet, List<float[]> statistics) {
    int count =
        Math.max(1, Math.min(MAX_COMPONENTS, testSet.calibration().size() / POINTS_PER_COMPONENT));
    var points =
        statistics.stream()
            .map(row -> IntStream.range(0, row.length).mapToDouble(i -> row[i]).toArray())
            .toList();
    return evaluated(testSet, points, valid -> GaussianMixture.fittedTo(valid, count));
  }

  /**
   * Gives AUROC alone: the density is fitted to the calibration set, so none is left for a
   * threshold.
   */
  private static List<Measurement> evaluated(
      TestSet testSet, List<double[]> points, Function<List<double[]>, GaussianMixture> fit) {
    List<double[]> calibration = points.subList(0, testSet.calibration().size());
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
    return testSet
        .evaluate(points.stream().mapToDouble(p -> -density.logDensity(p)).toArray())
        .stream()
        .filter(measurement -> measurement.metric().startsWith("auroc"))
        .toList();
  }
}
