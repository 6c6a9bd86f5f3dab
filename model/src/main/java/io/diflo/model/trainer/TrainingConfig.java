package io.diflo.model.trainer;

/**
 * The hyperparameters of training.
 *
 * @param suppliedNegatives how many examples of a batch bring their own negative, in place of PGD's
 * @param batchesPerStep gradient accumulation: how many batches are averaged for one update
 * @param emaDecay of the weights' exponential moving average, which replaces them after training; 0
 *     keeps no average
 */
public record TrainingConfig(
    Objective objective,
    Pgd pgd,
    int batchSize,
    int suppliedNegatives,
    AdamW optimizer,
    Schedule schedule,
    int batchesPerStep,
    double emaDecay) {

  /** Algorithm 1 as written: PGD mines every negative, with one batch a step and no EMA. */
  public static TrainingConfig of(
      Objective objective, Pgd pgd, int batchSize, AdamW optimizer, Schedule schedule) {
    return new TrainingConfig(objective, pgd, batchSize, 0, optimizer, schedule, 1, 0);
  }

  public TrainingConfig withObjective(Objective objective) {
    return new TrainingConfig(
        objective,
        pgd,
        batchSize,
        suppliedNegatives,
        optimizer,
        schedule,
        batchesPerStep,
        emaDecay);
  }

  public TrainingConfig withPgd(Pgd pgd) {
    return new TrainingConfig(
        objective,
        pgd,
        batchSize,
        suppliedNegatives,
        optimizer,
        schedule,
        batchesPerStep,
        emaDecay);
  }

  public TrainingConfig withSuppliedNegatives(int suppliedNegatives) {
    return new TrainingConfig(
        objective,
        pgd,
        batchSize,
        suppliedNegatives,
        optimizer,
        schedule,
        batchesPerStep,
        emaDecay);
  }

  public TrainingConfig withSchedule(Schedule schedule) {
    return new TrainingConfig(
        objective,
        pgd,
        batchSize,
        suppliedNegatives,
        optimizer,
        schedule,
        batchesPerStep,
        emaDecay);
  }

  public TrainingConfig withBatchesPerStep(int batchesPerStep) {
    return new TrainingConfig(
        objective,
        pgd,
        batchSize,
        suppliedNegatives,
        optimizer,
        schedule,
        batchesPerStep,
        emaDecay);
  }

  public TrainingConfig withEmaDecay(double emaDecay) {
    return new TrainingConfig(
        objective,
        pgd,
        batchSize,
        suppliedNegatives,
        optimizer,
        schedule,
        batchesPerStep,
        emaDecay);
  }

  /** The newest weights' share in the EMA, bias-corrected so that the initial weights have none. */
  double emaShare(int updates) {
    return (1 - emaDecay) / (1 - Math.pow(emaDecay, updates));
  }
}
