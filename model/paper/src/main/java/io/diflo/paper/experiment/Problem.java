package io.diflo.paper.experiment;

import io.diflo.model.flow.Solver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One task of the paper, and the rows that each method makes in a table about it. */
public record Problem(
    String task, Lab lab, Pairs training, Exam exam, Sampler sampler, Fidelity fidelity) {
  private static final int ENSEMBLE = 3;
  private static final long MEMBER_SEED_GAP = 1_000_000;

  /** A field's answers to all conditions of the exam. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Answers(TrainedFlow flow, List<float[]> predictions, double[] scores) {}

  /** Pictures a field, under the name of its method. */
  @FunctionalInterface
  public interface Illustrator {
    void draw(String method, Answers answers);
  }

  /** The same problem under another name, for another table. */
  public Problem as(String name) {
    return new Problem(name, lab, training, exam, sampler, fidelity);
  }

  public Problem against(List<Exam.Invalid> invalid) {
    return new Problem(task, lab, training, exam.against(invalid), sampler, fidelity);
  }

  /** The field of {@code course}, scored by S_DOT. */
  public Row dot(String method, Course course) {
    return dot(method, course, (name, answers) -> {});
  }

  /** Likewise, with pictures of the first seed's field. */
  public Row dot(String method, Course course, Illustrator illustrator) {
    return new Row(
        task,
        method,
        seed -> {
          TrainedFlow flow = lab.train(course, training, seed);
          List<float[]> rows = flow.read(sampler.scored(), exam.conditions(), seed);
          int width = flow.network().targets();
          var answers =
              new Answers(
                  flow,
                  rows.stream().map(row -> Arrays.copyOf(row, width)).toList(),
                  column(rows, width));
          if (seed == Examiner.FIRST_SEED) {
            illustrator.draw(method, answers);
          }
          return graded(answers.scores(), answers.predictions());
        });
  }

  /** One row for each of the {@code values} of a knob. */
  public Stream<Row> sweep(Course course, Knob knob, double... values) {
    return Arrays.stream(values)
        .mapToObj(value -> dot(knob.label(value), knob.turn(course, value)));
  }

  /** Plain flow matching, scored by its likelihood (Appendix J.1.1). */
  public Row likelihood(Course course) {
    return new Row(
        task,
        "fm_likelihood",
        seed -> {
          TrainedFlow flow = lab.train(course.plain(), training, seed);
          return exam.grade(column(flow.read(sampler.surprise(), exam.conditions(), seed), 0));
        });
  }

  /** Three plain fields, each solved from x₀ = 0, scored by their disagreement (Eq. 22). */
  public Row ensemble(Course course) {
    Readout prediction = new Sampler(sampler.solver(), false).prediction();
    return new Row(
        task,
        "fm_ensemble",
        seed -> {
          List<List<float[]>> members = new ArrayList<>();
          for (int k = 0; k < ENSEMBLE; k++) {
            TrainedFlow flow = lab.train(course.plain(), training, seed + k * MEMBER_SEED_GAP);
            members.add(flow.read(prediction, exam.conditions(), seed));
          }
          List<float[]> means = new ArrayList<>();
          double[] variances = new double[members.get(0).size()];
          for (int i = 0; i < variances.length; i++) {
            means.add(mean(members, i));
            for (List<float[]> member : members) {
              variances[i] += Fidelity.squaredError(member.get(i), means.get(i)) / ENSEMBLE;
            }
          }
          return graded(variances, means);
        });
  }

  /** The field of {@code course} under another solver, with the speeds of its paths (Table 5). */
  public Row solvedBy(Solver solver, Course course) {
    Readout readout = new Sampler(solver, sampler.fromNoise()).scoreAndSpeed();
    return new Row(
        task,
        solver.method().name().toLowerCase(Locale.ROOT) + "_" + solver.steps(),
        seed -> {
          List<float[]> rows =
              lab.train(course, training, seed).read(readout, exam.conditions(), seed);
          List<Reading> readings = new ArrayList<>(exam.grade(column(rows, 0)));
          readings.add(new Reading("speed_valid", meanSpeed(exam.validAmong(rows))));
          readings.add(new Reading("speed_invalid", meanSpeed(exam.invalidAmong(rows))));
          return readings;
        });
  }

  /** The paper has this figure in prose alone. */
  public Table costTable(Course course) {
    var row =
        new Row(
            task + "_cost",
            "diflo",
            seed -> ScoreCost.of(lab.train(course, training, seed), sampler, exam.conditions()));
    return new Table("cost", "What S_DOT adds to a solve", 1, List.of(row));
  }

  public static double[] column(List<float[]> rows, int index) {
    return rows.stream().mapToDouble(row -> row[index]).toArray();
  }

  private List<Reading> graded(double[] scores, List<float[]> predictions) {
    List<Reading> readings = new ArrayList<>(exam.grade(scores));
    readings.addAll(fidelity.of(exam.validAmong(predictions), exam.valid()));
    return readings;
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
