package io.diflo.model.paper.lab;

import io.diflo.model.flow.Network;
import io.diflo.model.trainer.AdamW;
import io.diflo.model.trainer.Examples;
import io.diflo.model.trainer.Objective;
import io.diflo.model.trainer.Pgd;
import io.diflo.model.trainer.Schedule;
import io.diflo.model.trainer.Steadying;
import io.diflo.model.trainer.TrainingConfig;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What is trained, and how.
 *
 * @param miner empty for PGD
 */
public record Course(
    Network network, TrainingConfig regimen, Steadying steadying, Optional<Miner> miner) {
  /** A course whose negatives all come from {@code pgd}. */
  public static Course of(
      Network network,
      Objective objective,
      Pgd pgd,
      int batchSize,
      AdamW optimizer,
      Schedule schedule,
      Steadying steadying) {
    var regimen = new TrainingConfig(objective, pgd, batchSize, 0, optimizer, schedule);
    return new Course(network, regimen, steadying, Optional.empty());
  }

  /** Flow matching alone, with the same network and the same number of steps. */
  public Course plain() {
    return with(new Objective(0, 0, 0, 0, 0), new Pgd(0, 0), Optional.empty());
  }

  public Course minedBy(Miner other) {
    return with(regimen.objective(), new Pgd(0, 0), Optional.of(other));
  }

  public Course withPgd(Pgd pgd) {
    return with(regimen.objective(), pgd, Optional.empty());
  }

  public Course withObjective(Objective objective) {
    return with(objective, regimen.pgd(), miner);
  }

  public Course withNetwork(Network other) {
    return new Course(other, regimen, steadying, miner);
  }

  /** The same course in {@code steps}, with no more than a tenth of them to warm up. */
  public Course withSteps(int steps) {
    Schedule old = regimen.schedule();
    var schedule = new Schedule(steps, Math.min(old.warmUpSteps(), steps / 10), old.peakRate());
    return new Course(
        network,
        new TrainingConfig(
            regimen.objective(),
            regimen.pgd(),
            regimen.batchSize(),
            regimen.suppliedNegatives(),
            regimen.optimizer(),
            schedule),
        steadying,
        miner);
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

  private Course with(Objective objective, Pgd pgd, Optional<Miner> source) {
    int size = regimen.batchSize();
    int supplied = source.isPresent() ? size : 0;
    var changed =
        new TrainingConfig(objective, pgd, size, supplied, regimen.optimizer(), regimen.schedule());
    return new Course(network, changed, steadying, source);
  }
}
