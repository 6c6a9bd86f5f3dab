package io.diflo.paper.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.model.device.Device;
import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExamTest {
  private static List<float[]> any(int count) {
    return Collections.nCopies(count, new float[1]);
  }

  @Test
  void gradesEachInvalidSetAtTheConformalThreshold() {
    var valid = any(4).stream().map(c -> new Pair(c, c)).toList();
    var exam =
        new Exam(
            any(19),
            valid,
            List.of(new Exam.Invalid("_near", any(2)), new Exam.Invalid("_far", any(1))));
    double[] scores =
        DoubleStream.concat(
                IntStream.rangeClosed(1, 19).asDoubleStream(),
                DoubleStream.of(1, 2, 19, 20, 3, 30, Double.NaN))
            .toArray();

    assertThat(exam.grade(scores))
        .containsExactly(
            new Reading("auroc_near", 0.75),
            new Reading("fpr_near", 0.5),
            new Reading("auroc_far", 1),
            new Reading("fpr_far", 0),
            new Reading("coverage", 0.75));
  }

  @Test
  void figuresAreMeansOverSeedsInTheOrderOfTheirRows() {
    var rows =
        List.of(
            new Row("t", "a", seed -> List.of(new Reading("m", seed))),
            new Row("t", "b", seed -> List.of(new Reading("m", 5))));
    List<Figure> figures = new Examiner(Device.CPU).measure(rows, 3);

    assertThat(figures)
        .containsExactly(
            new Figure("t", "a", "m", 2, List.of(1.0, 2.0, 3.0)),
            new Figure("t", "b", "m", 5, List.of(5.0, 5.0, 5.0)));
    assertThat(figures.get(0).deviation()).isEqualTo(1);
  }
}
