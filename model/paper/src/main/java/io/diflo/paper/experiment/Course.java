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
 * What is trained, and how.
 *
 * @param miner empty for PGD
 */
public record Course(Network network, TrainingConfig training, Optional<Miner> miner) {
  /** With PGD as the source of all negatives. */
  public Course(Network network, TrainingConfig training) {
    this(network, training, Optional.empty());
  }

  /** Flow matching alone, with the same network and the same number of steps. */
  public Course plain() {
    return withObjective(Objective.FLOW_MATCHING).withPgd(Pgd.NONE);
  }

  public Course minedBy(Miner other) {
    var supplied = training.withPgd(Pgd.NONE).withSuppliedNegatives(training.batchSize());
    return new Course(network, supplied, Optional.of(other));
  }

  public Course withPgd(Pgd pgd) {
    return new Course(network, training.withPgd(pgd).withSuppliedNegatives(0));
  }

  public Course withObjective(Objective objective) {
    return new Course(network, training.withObjective(objective), miner);
  }

  public Course withNetwork(Network other) {
    return new Course(other, training, miner);
  }

  /** Trains for {@code steps}, and warms up for at most a tenth of them. */
  public Course withSteps(int steps) {
    Schedule old = training.schedule();
    var schedule = new Schedule(steps, Math.min(old.warmUpSteps(), steps / 10), old.peakRate());
    return new Course(network, training.withSchedule(schedule), miner);
  }

  Examples examplesOf(Pairs pairs) {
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
