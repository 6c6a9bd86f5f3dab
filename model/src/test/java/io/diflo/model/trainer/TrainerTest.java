package io.diflo.model.trainer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.model.device.Device;
import io.diflo.model.flow.Network;
import io.diflo.model.flow.VectorField;
import io.diflo.model.flow.Weights;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.tensorflow.Operand;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

class TrainerTest {
  private static final Examples ONES =
      (random, size, negatives) -> {
        List<float[]> rows = Collections.nCopies(size, new float[] {1});
        return new Examples.Batch(rows, rows, List.of());
      };

  /** A field that is one number everywhere. */
  private record Constant(int features, int targets) implements Network {
    @Override
    public int dimensions() {
      return targets;
    }

    @Override
    public Operand<TFloat32> encode(Ops tf, Operand<TFloat32> conditions) {
      return conditions;
    }

    @Override
    public Operand<TFloat32> toState(Ops tf, Operand<TFloat32> c, Operand<TFloat32> targets) {
      return targets;
    }

    @Override
    public Operand<TFloat32> toTarget(Ops tf, Operand<TFloat32> c, Operand<TFloat32> states) {
      return states;
    }

    @Override
    public VectorField field(Ops tf, Weights parameters) {
      var weight = parameters.declare("w", Shape.of(1, 1), 1);
      return c -> (x, t) -> tf.linalg.matMul(c, weight);
    }
  }

  private static TrainingConfig config(int steps, double rate) {
    var unclipped = new AdamW(0, AdamW.DEFAULT_BETA2, 1e9);
    return TrainingConfig.of(
        Objective.FLOW_MATCHING, Pgd.NONE, 4, unclipped, new Schedule(steps, 0, rate));
  }

  private static List<Snapshot> train(TrainingConfig training, Snapshot start) {
    List<Snapshot> snapshots = new ArrayList<>();
    new Trainer(new Constant(1, 1), training, 7, Device.CPU).train(ONES, start, snapshots::add);
    return snapshots;
  }

  private static double value(Snapshot snapshot, String name) {
    return snapshot.variables().get(name)[0];
  }

  @Test
  void anUpdateOfTwoPassesSeesTheMeanOfTheirGradients() {
    // At a rate of zero the weight stands still, and Adam's mean gives each gradient away.
    List<Snapshot> single = train(config(4, 0), Snapshot.START);
    double[] gradients = new double[4];
    for (int i = 0; i < 4; i++) {
      double before = i == 0 ? 0 : value(single.get(i - 1), "w_mean");
      gradients[i] = (value(single.get(i), "w_mean") - 0.9 * before) / 0.1;
    }
    double first = (gradients[0] + gradients[1]) / 2;
    double second = (gradients[2] + gradients[3]) / 2;

    List<Snapshot> paired = train(config(2, 0).withBatchesPerStep(2), Snapshot.START);

    assertThat(gradients[0]).isNotCloseTo(gradients[1], within(0.01));
    assertThat(value(paired.get(1), "w_mean")).isCloseTo(0.09 * first + 0.1 * second, within(1e-5));
  }

  @Test
  void theWeightsToSolveWithAreTheMovingAverageOfAllButTheInitialOnes() {
    List<Snapshot> steps = train(config(3, 0.3).withEmaDecay(0.5), Snapshot.START);
    double average =
        (value(steps.get(0), "w") + 2 * value(steps.get(1), "w") + 4 * value(steps.get(2), "w"))
            / 7;

    assertThat((double) steps.get(2).weights().get("w")[0]).isCloseTo(average, within(1e-6));
    assertThat(value(steps.get(2), "w")).isNotCloseTo(average, within(0.01));
  }

  @Test
  void aResumedRunEndsWhereAnUnbrokenOneDoes() {
    var training = config(6, 0.1).withBatchesPerStep(3).withEmaDecay(0.9);
    List<Snapshot> unbroken = train(training, Snapshot.START);
    List<Snapshot> resumed = train(training, unbroken.get(2));

    assertThat(resumed).hasSize(3);
    assertThat(resumed.get(2)).usingRecursiveComparison().isEqualTo(unbroken.get(5));
  }
}
