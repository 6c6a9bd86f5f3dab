package io.diflo.paper.spiral;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.model.device.Device;
import io.diflo.paper.experiment.Budget;
import io.diflo.paper.experiment.Course;
import io.diflo.paper.experiment.Knob;
import io.diflo.paper.experiment.Lab;
import io.diflo.paper.experiment.Pairs;
import io.diflo.paper.experiment.Row;
import io.diflo.paper.experiment.TrainedFlow;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpiralTest {
  @TempDir Path folder;

  @Test
  void nearnessAgreesWithASearchOfTheWholeSpiral() {
    var random = new SplittableRandom(3);
    for (int i = 0; i < 300; i++) {
      float[] point = SpiralTask.anywhere(random);
      double distance =
          IntStream.rangeClosed(0, 10_000)
              .mapToDouble(k -> k / 1e4)
              .map(
                  r ->
                      Math.hypot(
                          point[0] - r * Math.cos(5 * Math.PI * r),
                          point[1] - r * Math.sin(5 * Math.PI * r)))
              .min()
              .orElseThrow();
      if (Math.abs(distance - 0.025) > 1e-4) {
        assertThat(SpiralTask.isNear(point)).isEqualTo(distance < 0.025);
      }
    }
  }

  @Test
  void aFieldIsTrainedOnceForEachCourseSeedAndData() {
    Course course = SpiralCourses.quick(SpiralTask.REGRESSION).withSteps(2);
    var draws = new AtomicInteger();
    var counted =
        SpiralTask.REGRESSION
            .pairs()
            .draw()
            .andThen(
                pair -> {
                  draws.incrementAndGet();
                  return pair;
                });
    TrainedFlow first = new Lab(folder, Device.CPU).train(course, new Pairs("a", counted), 1);
    int drawsOfOne = draws.get();

    Lab later = new Lab(folder, Device.CPU);
    assertThat(later.train(course, new Pairs("a", counted), 1).weights())
        .usingRecursiveComparison()
        .isEqualTo(first.weights());
    assertThat(draws).hasValue(drawsOfOne);

    later.train(course, new Pairs("b", counted), 1);
    later.train(course, new Pairs("a", counted), 2);
    later.train(Knob.PGD_RADIUS.turn(course, 0.2), new Pairs("a", counted), 1);
    assertThat(draws).hasValue(4 * drawsOfOne);
  }

  @Test
  void theHingesAreWhatDetects() {
    var suite =
        new SpiralSuite(
            new Lab(folder, Device.CPU),
            new Budget(Budget.Preset.QUICK, Optional.of(1_200)),
            folder);
    List<Row> rows = suite.tables().get(0).rows();
    double[] aurocs =
        Stream.of(rows.get(0), rows.get(1))
            .mapToDouble(row -> row.measure().apply(2).get(0).value())
            .toArray();

    assertThat(aurocs[0]).isGreaterThan(aurocs[1] + 0.05);
  }
}
