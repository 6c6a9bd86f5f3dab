package io.diflo.paper.experiment;

import io.diflo.model.flow.Network;
import io.diflo.model.trainer.Examples;
import io.diflo.model.trainer.Objective;
import io.diflo.model.trainer.Pgd;
import io.diflo.model.trainer.Schedule;
import io.diflo.model.trainer.TrainingConfig;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A network with its hyperparameters and its source of negatives.
 *
 * @param miner empty for PGD
 */
public record Experiment(Network network, TrainingConfig training, Optional<NegativeMiner> miner) {
  /** With PGD as the source of all negatives. */
  public Experiment(Network network, TrainingConfig training) {
    this(network, training, Optional.empty());
  }

  /** Flow matching alone, with the same network and the same number of steps. */
  public Experiment plain() {
    return withObjective(Objective.FLOW_MATCHING).withPgd(Pgd.NONE);
  }

  public Experiment minedBy(NegativeMiner other) {
    var supplied = training.withPgd(Pgd.NONE).withSuppliedNegatives(training.batchSize());
    return new Experiment(network, supplied, Optional.of(other));
  }

  public Experiment withPgd(Pgd pgd) {
    return new Experiment(network, training.withPgd(pgd).withSuppliedNegatives(0));
  }

  public Experiment withObjective(Objective objective) {
    return new Experiment(network, training.withObjective(objective), miner);
  }

  public Experiment withNetwork(Network other) {
    return new Experiment(other, training, miner);
  }

  /** Trains for {@code steps}, and warms up for at most a tenth of them. */
  public Experiment withSteps(int steps) {
    Schedule old = training.schedule();
    var schedule = new Schedule(steps, Math.min(old.warmUpSteps(), steps / 10), old.peakRate());
    return new Experiment(network, training.withSchedule(schedule), miner);
  }

  Examples examplesOf(TrainingSet pairs) {
    return (random, size, negatives) -> {
      List<Pair> drawn = Stream.generate(() -> pairs.draw().apply(random)).limit(size).toList();
      List<float[]> conditions = drawn.stream().map(Pair::condition).toList();
      return new Examples.Batch(
          conditions,
          drawn.stream().map(Pair::target).toList(),
          conditions.subList(0, negatives).stream()
              .map(c -> miner.orElseThrow().negative().apply(c, random))
              .toList());
    };
  }
}
