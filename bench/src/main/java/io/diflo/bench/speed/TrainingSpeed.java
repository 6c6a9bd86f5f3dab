package io.diflo.bench.speed;

import io.diflo.bench.Result;
import io.diflo.model.device.Device;
import io.diflo.model.flow.Mlp;
import io.diflo.model.flow.SolveGraphParts;
import io.diflo.model.horizon.HorizonNetwork;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.trainer.Examples;
import io.diflo.model.trainer.Loss;
import io.diflo.model.trainer.Snapshot;
import io.diflo.model.trainer.Trainer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * Times whole training steps: the batch, negative mining, the loss and the update. Both sides draw
 * from one pool of made-up examples, so that their losses show whether they do the same work.
 */
record TrainingSpeed(String task, Recipe recipe, int features, int targets) {
  /** With the sizes of the simulated rover. */
  static final TrainingSpeed DEFAULT = new TrainingSpeed("training", Recipe.of(800), 72, 120);

  /** The perceptron of Appendix J.3, with three steps of PGD. */
  static final TrainingSpeed PAPER = new TrainingSpeed("training_paper", paperRecipe(160), 2, 20);

  private static final int POOL = 2048;
  private static final double NOISE = 0.1;

  private record Mark(Snapshot snapshot, long nanos) {}

  private static Recipe paperRecipe(int steps) {
    Recipe bare = Recipe.of(steps).asInThePaper();
    return new Recipe(
        new Mlp(512, 3, false),
        bare.closedForms(),
        bare.youngShare(),
        bare.drift(),
        bare.offsets(),
        bare.training(),
        bare.solver(),
        bare.residuals());
  }

  /** The first quarter of the steps warms up, and the last gives the loss. */
  List<Result> measure(Device device, Optional<PyTorch> peer) {
    Examples.Batch pool = pool();
    HorizonNetwork network = new HorizonNetwork(recipe, pool);
    List<Mark> marks = new ArrayList<>();
    Snapshot end =
        new Trainer(network, recipe.training(), 1, device)
            .train(from(pool), Snapshot.START, s -> marks.add(new Mark(s, System.nanoTime())));
    Timings steps = new Timings();
    for (int i = marks.size() / 4; i < marks.size(); i++) {
      Mark from = marks.get(i - 1);
      Mark to = marks.get(i);
      steps.add((to.nanos() - from.nanos()) / (to.snapshot().step() - from.snapshot().step()));
    }
    List<Loss> last = end.curve().subList(end.curve().size() * 3 / 4, end.curve().size());
    double loss = last.stream().mapToDouble(Loss::flow).average().orElseThrow();
    double samples = recipe.training().batchSize() / steps.medianSeconds();
    List<Result> results = new ArrayList<>();
    results.add(new Result(task, "diflo", "samples_per_s", samples));
    results.add(new Result(task, "diflo", "flow_loss", loss));
    Snapshot first = marks.get(0).snapshot();
    peer.ifPresent(pytorch -> results.addAll(pytorch.training(task, job(network, first, pool))));
    return results;
  }

  private PyTorch.Training job(HorizonNetwork network, Snapshot start, Examples.Batch pool) {
    return new PyTorch.Training(
        recipe.mlp(),
        recipe.training(),
        start.step(),
        SolveGraphParts.of(network, start.variables(), recipe.solver()).constants(),
        pool.conditions(),
        pool.targets(),
        pool.negatives());
  }

  private Examples.Batch pool() {
    RandomGenerator random = new SplittableRandom(1);
    var pool = new Examples.Batch(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < POOL; i++) {
      float[] condition = new float[features];
      float[] negative = new float[features];
      float[] target = new float[targets];
      for (int j = 0; j < features; j++) {
        condition[j] = (float) random.nextDouble(-1, 1);
        negative[j] = condition[j] + (float) random.nextGaussian();
      }
      for (int j = 0; j < targets; j++) {
        double wave = Math.sin(3 * condition[j % features] + j);
        target[j] = (float) (wave + NOISE * random.nextGaussian());
      }
      pool.conditions().add(condition);
      pool.negatives().add(negative);
      pool.targets().add(target);
    }
    return pool;
  }

  private static Examples from(Examples.Batch pool) {
    return (random, size, negatives) -> {
      List<Integer> rows = random.ints(size, 0, POOL).boxed().toList();
      return new Examples.Batch(
          rows.stream().map(pool.conditions()::get).toList(),
          rows.stream().map(pool.targets()::get).toList(),
          rows.stream().limit(negatives).map(pool.negatives()::get).toList());
    };
  }
}
