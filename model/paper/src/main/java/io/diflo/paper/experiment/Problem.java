package io.diflo.paper.experiment;

import io.diflo.model.flow.Solver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One task of the paper, with its data. Builds the table row of each detection method. */
public record Problem(
    String task,
    CheckpointedTrainer trainer,
    TrainingSet training,
    TestSet testSet,
    Sampler sampler,
    PredictionMetrics predictionMetrics) {
  private static final int ENSEMBLE = 3;
  private static final long MEMBER_SEED_GAP = 1_000_000;

  /** A field's prediction and score for each condition of the test set. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Outputs(TrainedFlow flow, List<float[]> predictions, double[] scores) {}

  /** Plots a field's outputs, in files named after its method. */
  @FunctionalInterface
  public interface Plotter {
    void draw(String method, Outputs outputs);
  }

  /** The same problem under another name, for another table. */
  public Problem as(String name) {
    return new Problem(name, trainer, training, testSet, sampler, predictionMetrics);
  }

  public Problem against(List<TestSet.Invalid> invalid) {
    return testedOn(testSet.against(invalid));
  }

  /** The same fields, calibrated and tested on other data. */
  public Problem testedOn(TestSet other) {
    return new Problem(task, trainer, training, other, sampler, predictionMetrics);
  }

  /** The field of {@code experiment}, scored by S_DOT. */
  public TableRow sDotRow(String method, Experiment experiment) {
    return sDotRow(method, experiment, (name, outputs) -> {});
  }

  /** The same, with plots of the first seed's field. */
  public TableRow sDotRow(String method, Experiment experiment, Plotter plotter) {
    return new TableRow(
        task,
        method,
        seed -> {
          TrainedFlow flow = trainer.train(experiment, training, seed);
          List<float[]> rows = flow.read(sampler.scored(), testSet.conditions(), seed);
          int width = flow.network().targets();
          var outputs =
              new Outputs(
                  flow,
                  rows.stream().map(row -> Arrays.copyOf(row, width)).toList(),
                  column(rows, width));
          if (seed == TableRunner.FIRST_SEED) {
            plotter.draw(method, outputs);
          }
          return evaluated(outputs.scores(), outputs.predictions());
        });
  }

  /** One row for each of the {@code values} of a hyperparameter. */
  public Stream<TableRow> sweep(
      Experiment experiment, Hyperparameter hyperparameter, double... values) {
    return Arrays.stream(values)
        .mapToObj(
            value -> sDotRow(hyperparameter.label(value), hyperparameter.set(experiment, value)));
  }

  /** Plain flow matching, scored by its likelihood (Appendix J.1.1). */
  public TableRow likelihood(Experiment experiment) {
    return new TableRow(
        task,
        "fm_likelihood",
        seed -> {
          TrainedFlow flow = trainer.train(experiment.plain(), training, seed);
          return testSet.evaluate(
              column(flow.read(sampler.negativeLogLikelihood(), testSet.conditions(), seed), 0));
        });
  }

  /** Three plain fields, each solved from x₀ = 0, scored by their disagreement (Eq. 22). */
  public TableRow ensemble(Experiment experiment) {
    Readout prediction = new Sampler(sampler.solver(), false).prediction();
    return new TableRow(
        task,
        "fm_ensemble",
        seed -> {
          List<List<float[]>> members = new ArrayList<>();
          for (int k = 0; k < ENSEMBLE; k++) {
            TrainedFlow flow =
                trainer.train(experiment.plain(), training, seed + k * MEMBER_SEED_GAP);
            members.add(flow.read(prediction, testSet.conditions(), seed));
          }
          List<float[]> means = new ArrayList<>();
          double[] variances = new double[members.get(0).size()];
          for (int i = 0; i < variances.length; i++) {
            means.add(mean(members, i));
            for (List<float[]> member : members) {
              variances[i] +=
                  PredictionMetrics.squaredError(member.get(i), means.get(i)) / ENSEMBLE;
            }
          }
          return evaluated(variances, means);
        });
  }

  /**
   * The field of {@code experiment} under another solver, with the speeds of its paths (Table 5).
   */
  public TableRow solvedBy(Solver solver, Experiment experiment) {
    Readout readout = new Sampler(solver, sampler.fromNoise()).scoreAndSpeed();
    return new TableRow(
        task,
        solver.method().name().toLowerCase(Locale.ROOT) + "_" + solver.steps(),
        seed -> {
          List<float[]> rows =
              trainer.train(experiment, training, seed).read(readout, testSet.conditions(), seed);
          List<Measurement> measurements = new ArrayList<>(testSet.evaluate(column(rows, 0)));
          measurements.add(new Measurement("speed_valid", meanSpeed(testSet.validAmong(rows))));
          measurements.add(new Measurement("speed_invalid", meanSpeed(testSet.invalidAmong(rows))));
          return measurements;
        });
  }

  /** The overhead of S_DOT, which the paper gives in its text and not in a table. */
  public PaperTable costTable(Experiment experiment) {
    var row =
        new TableRow(
            task + "_cost",
            "diflo",
            seed ->
                ScoreCost.of(
                    trainer.train(experiment, training, seed), sampler, testSet.conditions()));
    return new PaperTable("cost", "What S_DOT adds to a solve", 1, List.of(row));
  }

  public static double[] column(List<float[]> rows, int index) {
    return rows.stream().mapToDouble(row -> row[index]).toArray();
  }

  private List<Measurement> evaluated(double[] scores, List<float[]> predictions) {
    List<Measurement> measurements = new ArrayList<>(testSet.evaluate(scores));
    measurements.addAll(predictionMetrics.of(testSet.validAmong(predictions), testSet.valid()));
    return measurements;
  }

  private static float[] mean(List<List<float[]>> members, int index) {
    float[] mean = new float[members.get(0).get(index).length];
    for (List<float[]> member : members) {
      for (int j = 0; j < mean.length; j++) {
        mean[j] += member.get(index)[j] / members.size();
      }
    }
    return mean;
  }

  private static double meanSpeed(List<float[]> rows) {
    return Arrays.stream(column(rows, 1)).average().orElseThrow();
  }
}
