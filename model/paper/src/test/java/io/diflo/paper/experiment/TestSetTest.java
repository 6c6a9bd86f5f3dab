package io.diflo.paper.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.model.device.Device;
import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TestSetTest {
  private static List<float[]> any(int count) {
    return Collections.nCopies(count, new float[1]);
  }

  @Test
  void gradesEachInvalidSetAtTheConformalThreshold() {
    var valid = any(4).stream().map(c -> new Pair(c, c)).toList();
    var testSet =
        new TestSet(
            any(19),
            valid,
            List.of(new TestSet.Invalid("_near", any(2)), new TestSet.Invalid("_far", any(1))));
    double[] scores =
        DoubleStream.concat(
                IntStream.rangeClosed(1, 19).asDoubleStream(),
                DoubleStream.of(1, 2, 19, 20, 3, 30, Double.NaN))
            .toArray();

    assertThat(testSet.evaluate(scores))
        .containsExactly(
            new Measurement("auroc_near", 0.75),
            new Measurement("fpr_near", 0.5),
            new Measurement("auroc_far", 1),
            new Measurement("fpr_far", 0),
            new Measurement("coverage", 0.75));
  }

  @Test
  void figuresAreMeansOverSeedsInTheOrderOfTheirRows() {
    var rows =
        List.of(
            new TableRow("t", "a", seed -> List.of(new Measurement("m", seed))),
            new TableRow("t", "b", seed -> List.of(new Measurement("m", 5))));
    List<MeasuredResult> measured = new TableRunner(Device.CPU).measure(rows, 3);

    assertThat(measured)
        .containsExactly(
            new MeasuredResult("t", "a", "m", 2, List.of(1.0, 2.0, 3.0)),
            new MeasuredResult("t", "b", "m", 5, List.of(5.0, 5.0, 5.0)));
    assertThat(measured.get(0).deviation()).isEqualTo(1);
  }
}
