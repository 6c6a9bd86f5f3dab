package io.diflo.paper.spiral;

import io.diflo.model.flow.Solver;
import io.diflo.model.trainer.Objective;
import io.diflo.paper.experiment.Budget;
import io.diflo.paper.experiment.Course;
import io.diflo.paper.experiment.Exam;
import io.diflo.paper.experiment.Knob;
import io.diflo.paper.experiment.Lab;
import io.diflo.paper.experiment.Miner;
import io.diflo.paper.experiment.Problem;
import io.diflo.paper.experiment.Row;
import io.diflo.paper.experiment.Sampler;
import io.diflo.paper.experiment.Suite;
import io.diflo.paper.experiment.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Section 4.1: Tables 1, 7 and 8. */
public record SpiralSuite(Lab lab, Budget budget, Path folder) implements Suite {
  private static final int CONDITIONS = 5_000;

  @Override
  public List<Table> tables() {
    Problem regression = problem(SpiralTask.REGRESSION);
    Problem generation = problem(SpiralTask.GENERATION);
    Course predicting = course(SpiralTask.REGRESSION);
    Course generating = course(SpiralTask.GENERATION);
    List<Row> main = new ArrayList<>(compared(regression, predicting));
    main.add(regression.ensemble(predicting));
    main.addAll(compared(generation, generating));
    List<Row> sweeps =
        new ArrayList<>(sweeps(regression.as("regression_sweep"), predicting, 0.5, 0.1));
    sweeps.addAll(sweeps(generation.as("generation_sweep"), generating, 0.3, 0.01));
    return List.of(
        new Table("1", "Detection on the spiral", 3, main),
        new Table("7", "Ablations", 1, ablations(regression.as("regression_ablation"), predicting)),
        new Table("8", "Sensitivity", 1, sweeps),
        regression.costTable(predicting));
  }

  @Override
  public List<String> caveats() {
    return List.of();
  }

  private List<Row> compared(Problem problem, Course course) {
    var pictures = new SpiralPictures(problem, folder);
    return List.of(
        problem.dot("diflo", course, pictures),
        problem.dot("fm_dot", course.plain(), pictures),
        problem.likelihood(course));
  }

  private static List<Row> ablations(Problem problem, Course course) {
    Miner uniform = new Miner("uniform", (condition, random) -> SpiralTask.anywhere(random));
    // Adam is blind to the loss's scale, so summing the flow term is dividing the hinges.
    Objective hinges = course.training().objective();
    int dimensions = course.network().dimensions();
    Course summed =
        Knob.CURVE_WEIGHT.turn(
            Knob.REPEL_WEIGHT.turn(course, hinges.repel().weight() / dimensions),
            hinges.curve().weight() / dimensions);
    return List.of(
        problem.dot("diflo", course),
        problem.dot("no_repel", Knob.REPEL_WEIGHT.turn(course, 0)),
        problem.dot("no_curve", Knob.CURVE_WEIGHT.turn(course, 0)),
        problem.dot("uniform_negatives", course.minedBy(uniform)),
        problem.dot("summed_flow_loss", summed));
  }

  /** The ends of each range of Table 8. */
  private static List<Row> sweeps(
      Problem problem, Course course, double leastRepelMargin, double leastCurveMargin) {
    return Stream.of(
            problem.sweep(course, Knob.PGD_RADIUS, 0.01, 0.05, 0.5),
            problem.sweep(course, Knob.PGD_STEPS, 1, 5),
            problem.sweep(course, Knob.REPEL_MARGIN, leastRepelMargin, 2),
            problem.sweep(course, Knob.CURVE_MARGIN, leastCurveMargin, 1.7))
        .flatMap(rows -> rows)
        .toList();
  }

  private Course course(SpiralTask task) {
    return budget.course(SpiralCourses.quick(task), SpiralCourses.paper(task));
  }

  private Problem problem(SpiralTask task) {
    var random = new SplittableRandom(0);
    var calibration =
        Stream.generate(() -> task.draw(random).condition()).limit(CONDITIONS).toList();
    var valid = Stream.generate(() -> task.draw(random)).limit(CONDITIONS).toList();
    var invalid =
        Stream.generate(() -> SpiralTask.anywhere(random))
            .filter(point -> !SpiralTask.isNear(point))
            .limit(CONDITIONS)
            .toList();
    var exam = new Exam(calibration, valid, List.of(new Exam.Invalid("", invalid)));
    var asInThePaper = new Sampler(new Solver(Solver.Method.EULER, 50), true);
    var asInTheNode = new Sampler(new Solver(Solver.Method.EULER, 10), false);
    Sampler sampler =
        task == SpiralTask.REGRESSION ? budget.choose(asInTheNode, asInThePaper) : asInThePaper;
    return new Problem(task.label(), lab, task.pairs(), exam, sampler, task::fidelity);
  }
}
