package io.diflo.paper.experiment;

import java.util.Optional;

/**
 * The preset of a benchmark run, and its override of the training length.
 *
 * @param steps replaces the preset's number of training steps
 */
public record Budget(Preset preset, Optional<Integer> steps) {
  /** A set of hyperparameters. */
  public enum Preset {
    /** Small enough for two CPU cores. */
    QUICK,
    /** The paper's. */
    PAPER
  }

  public <T> T choose(T quick, T paper) {
    return preset == Preset.QUICK ? quick : paper;
  }

  public Experiment experiment(Experiment quick, Experiment paper) {
    Experiment experiment = choose(quick, paper);
    return steps.map(experiment::withSteps).orElse(experiment);
  }
}
