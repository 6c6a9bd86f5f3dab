package io.diflo.model.trainer;

/**
 * How a field is trained.
 *
 * @param suppliedNegatives how many examples of a batch bring their own negative, in place of PGD's
 */
public record TrainingConfig(
    Objective objective,
    Pgd pgd,
    int batchSize,
    int suppliedNegatives,
    AdamW optimizer,
    Schedule schedule) {}
