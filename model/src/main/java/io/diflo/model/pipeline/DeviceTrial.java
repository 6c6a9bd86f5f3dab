package io.diflo.model.pipeline;

import io.diflo.model.device.Device;
import io.diflo.model.device.Placement;
import io.diflo.model.flow.SolveGraph;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.horizon.HorizonNetwork;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.trainer.Examples;
import io.diflo.model.trainer.Snapshot;
import io.diflo.model.trainer.Trainer;
import io.diflo.msgs.error.BadInputException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.tensorflow.TensorFlow;

/**
 * Checks TensorFlow without a model: one step of the default training on random examples, and a
 * solve of the field that it gives.
 *
 * @param version TensorFlow's
 * @param placement where the solve ran
 */
public record DeviceTrial(String version, Placement placement) {
  private static final int EXAMPLES = 64;

  /**
   * Runs the trial.
   *
   * @throws BadInputException if the device is not available, or gives no finite score
   * @throws LinkageError if TensorFlow's native libraries do not load
   */
  public static DeviceTrial on(Device device) {
    Recipe recipe = Recipe.of(1);
    Examples examples =
        (random, size, negatives) ->
            new Examples.Batch(rows(random, size), rows(random, size), rows(random, negatives));
    Examples.Batch sample = examples.draw(new SplittableRandom(0), EXAMPLES, 0);
    var network = new HorizonNetwork(recipe, sample);
    Snapshot trained =
        new Trainer(network, recipe.training(), 0, device).train(examples, Snapshot.START, s -> {});
    var graph = SolveGraph.of(network, trained.variables(), recipe.solver());
    try (SolveSession field = new SolveSession(graph, device)) {
      if (!field.forecast(sample.conditions().subList(0, 1)).get(0).isFinite()) {
        throw new BadInputException("a solve on " + field.placement() + " gives no finite score");
      }
      return new DeviceTrial(TensorFlow.version(), field.placement());
    }
  }

  /** Tries the device named by the one argument, and ends with the reason if it does not work. */
  public static void main(String[] arguments) {
    try {
      on(Device.valueOf(arguments[0]));
    } catch (RuntimeException | LinkageError e) {
      System.err.println(String.valueOf(e.getMessage()).replace('\n', ' '));
      System.exit(1);
    }
  }

  private static List<float[]> rows(RandomGenerator random, int count) {
    return Stream.generate(() -> new float[] {random.nextFloat(), random.nextFloat()})
        .limit(count)
        .toList();
  }
}
