package io.diflo.paper.spiral;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.model.device.Device;
import io.diflo.paper.experiment.Budget;
import io.diflo.paper.experiment.CheckpointedTrainer;
import io.diflo.paper.experiment.Experiment;
import io.diflo.paper.experiment.Hyperparameter;
import io.diflo.paper.experiment.TableRow;
import io.diflo.paper.experiment.TrainedFlow;
import io.diflo.paper.experiment.TrainingSet;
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
      float[] point = SpiralTask.uniformPoint(random);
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
  void aFieldIsTrainedOnceForEachExperimentSeedAndData() {
    Experiment experiment = SpiralPresets.quick(SpiralTask.REGRESSION).withSteps(2);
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
    TrainedFlow first =
        new CheckpointedTrainer(folder, Device.CPU)
            .train(experiment, new TrainingSet("a", counted), 1);
    int drawsOfOne = draws.get();

    CheckpointedTrainer later = new CheckpointedTrainer(folder, Device.CPU);
    assertThat(later.train(experiment, new TrainingSet("a", counted), 1).weights())
        .usingRecursiveComparison()
        .isEqualTo(first.weights());
    assertThat(draws).hasValue(drawsOfOne);

    later.train(experiment, new TrainingSet("b", counted), 1);
    later.train(experiment, new TrainingSet("a", counted), 2);
    later.train(Hyperparameter.PGD_RADIUS.set(experiment, 0.2), new TrainingSet("a", counted), 1);
    assertThat(draws).hasValue(4 * drawsOfOne);
  }

  @Test
  void theHingesAreWhatDetects() {
    var suite =
        new SpiralSuite(
            new CheckpointedTrainer(folder, Device.CPU),
            new Budget(Budget.Preset.QUICK, Optional.of(1_200)),
            folder);
    List<TableRow> rows = suite.tables().get(0).rows();
    double[] aurocs =
        Stream.of(rows.get(0), rows.get(1))
            .mapToDouble(row -> row.measure().apply(2).get(0).value())
            .toArray();

    assertThat(aurocs[0]).isGreaterThan(aurocs[1] + 0.05);
  }
}
