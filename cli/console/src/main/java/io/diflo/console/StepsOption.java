package io.diflo.console;

import io.diflo.model.horizon.Recipe;
import io.diflo.msgs.error.BadInputException;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The length of training, for the commands that train. */
public final class StepsOption {
  private static final int MIN_STEPS = 20;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "Training steps. Default: " + Recipe.DEFAULT_STEPS + ".")
  private Optional<Integer> given = Optional.empty();

  public Recipe recipe() {
    return recipeOr(Recipe.DEFAULT_STEPS);
  }

  /** The default recipe, for {@code otherwise} steps unless the option was given. */
  public Recipe recipeOr(int otherwise) {
    int steps = given.orElse(otherwise);
    if (steps < MIN_STEPS) {
      throw new BadInputException("--steps must be at least " + MIN_STEPS);
    }
    return Recipe.of(steps);
  }
}
