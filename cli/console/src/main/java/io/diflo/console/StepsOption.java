package io.diflo.console;

import io.diflo.model.horizon.Recipe;
import io.diflo.msgs.error.BadInputException;
import picocli.CommandLine.Option;

/** The length of training, for the commands that train. */
public final class StepsOption {
  private static final int MIN_STEPS = 20;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "Training steps. Default: ${DEFAULT-VALUE}.")
  private int steps = Recipe.DEFAULT_STEPS;

  public Recipe recipe() {
    if (steps < MIN_STEPS) {
      throw new BadInputException("--steps must be at least " + MIN_STEPS);
    }
    return Recipe.of(steps);
  }
}
