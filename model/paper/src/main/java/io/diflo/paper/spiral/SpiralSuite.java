package io.diflo.paper.spiral;

import io.diflo.model.flow.Solver;
import io.diflo.model.trainer.Objective;
import io.diflo.paper.experiment.Budget;
import io.diflo.paper.experiment.CheckpointedTrainer;
import io.diflo.paper.experiment.Experiment;
import io.diflo.paper.experiment.Hyperparameter;
import io.diflo.paper.experiment.NegativeMiner;
import io.diflo.paper.experiment.PaperTable;
import io.diflo.paper.experiment.Problem;
import io.diflo.paper.experiment.Sampler;
import io.diflo.paper.experiment.Suite;
import io.diflo.paper.experiment.TableRow;
import io.diflo.paper.experiment.TestSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Section 4.1: Tables 1, 7 and 8. */
record SpiralSuite(CheckpointedTrainer trainer, Budget budget, Path folder) implements Suite {
  private static final int CONDITIONS = 5_000;

  @Override
  public List<PaperTable> tables() {
    Problem regression = problem(SpiralTask.REGRESSION);
    Problem generation = problem(SpiralTask.GENERATION);
    Experiment predicting = experiment(SpiralTask.REGRESSION);
    Experiment generating = experiment(SpiralTask.GENERATION);
    List<TableRow> main = new ArrayList<>(compared(regression, predicting));
    main.add(regression.ensemble(predicting));
    main.addAll(compared(generation, generating));
    List<TableRow> sweeps =
        new ArrayList<>(sweeps(regression.as("regression_sweep"), predicting, 0.5, 0.1));
    sweeps.addAll(sweeps(generation.as("generation_sweep"), generating, 0.3, 0.01));
    return List.of(
        new PaperTable("1", "Detection on the spiral", 3, main),
        new PaperTable(
            "7", "Ablations", 1, ablations(regression.as("regression_ablation"), predicting)),
        new PaperTable("8", "Sensitivity", 1, sweeps),
        regression.costTable(predicting));
  }

  @Override
  public List<String> caveats() {
    return List.of();
  }

  private List<TableRow> compared(Problem problem, Experiment experiment) {
    var plots = new SpiralPlots(problem, folder);
    return List.of(
        problem.sDotRow("diflo", experiment, plots),
        problem.sDotRow("fm_dot", experiment.plain(), plots),
        problem.likelihood(experiment));
  }

  private static List<TableRow> ablations(Problem problem, Experiment experiment) {
    NegativeMiner uniform =
        new NegativeMiner("uniform", (condition, random) -> SpiralTask.uniformPoint(random));
    // Adam is invariant to the loss's scale, so dividing the hinges equals summing the flow term.
    Objective hinges = experiment.training().objective();
    int dimensions = experiment.network().dimensions();
    Experiment summed =
        Hyperparameter.CURVE_WEIGHT.set(
            Hyperparameter.REPEL_WEIGHT.set(experiment, hinges.repel().weight() / dimensions),
            hinges.curve().weight() / dimensions);
    return List.of(
        problem.sDotRow("diflo", experiment),
        problem.sDotRow("no_repel", Hyperparameter.REPEL_WEIGHT.set(experiment, 0)),
        problem.sDotRow("no_curve", Hyperparameter.CURVE_WEIGHT.set(experiment, 0)),
        problem.sDotRow("uniform_negatives", experiment.minedBy(uniform)),
        problem.sDotRow("summed_flow_loss", summed));
  }

  /** The ends of each range of Table 8. */
  private static List<TableRow> sweeps(
      Problem problem, Experiment experiment, double leastRepelMargin, double leastCurveMargin) {
    return Stream.of(
            problem.sweep(experiment, Hyperparameter.PGD_RADIUS, 0.01, 0.05, 0.5),
            problem.sweep(experiment, Hyperparameter.PGD_STEPS, 1, 5),
            problem.sweep(experiment, Hyperparameter.REPEL_MARGIN, leastRepelMargin, 2),
            problem.sweep(experiment, Hyperparameter.CURVE_MARGIN, leastCurveMargin, 1.7))
        .flatMap(rows -> rows)
        .toList();
  }

  private Experiment experiment(SpiralTask task) {
    return budget.experiment(SpiralPresets.quick(task), SpiralPresets.paper(task));
  }

  private Problem problem(SpiralTask task) {
    var random = new SplittableRandom(0);
    var calibration =
        Stream.generate(() -> task.draw(random).condition()).limit(CONDITIONS).toList();
    var valid = Stream.generate(() -> task.draw(random)).limit(CONDITIONS).toList();
    var invalid =
        Stream.generate(() -> SpiralTask.uniformPoint(random))
            .filter(point -> !SpiralTask.isNear(point))
            .limit(CONDITIONS)
            .toList();
    var testSet = new TestSet(calibration, valid, List.of(new TestSet.Invalid("", invalid)));
    var asInThePaper = new Sampler(new Solver(Solver.Method.EULER, 50), true);
    var asInTheNode = new Sampler(new Solver(Solver.Method.EULER, 10), false);
    Sampler sampler =
        task == SpiralTask.REGRESSION ? budget.choose(asInTheNode, asInThePaper) : asInThePaper;
    return new Problem(
        task.label(), trainer, task.pairs(), testSet, sampler, task::predictionMetrics);
  }
}
