package io.diflo.model.residual;

import io.diflo.model.trainer.AdamW;
import io.diflo.model.trainer.Schedule;

/**
 * Every choice that goes into the residuals.
 *
 * @param hiddenLags how many of the newest lags the forecast does without
 * @param ridgePenalty of the linear fits, on standardized features
 * @param width of both perceptrons' two hidden layers
 * @param relationFloor the least deviation of a relation, as a share of its linear fit's
 */
public record ResidualRecipe(
    int hiddenLags,
    double ridgePenalty,
    int width,
    double relationFloor,
    AdamW optimizer,
    Schedule schedule) {

  /** A contact builds up over several ticks, and a forecast one tick ahead would follow it. */
  private static final int HIDDEN_LAGS = 3;

  private static final double RIDGE_PENALTY = 1e-3;
  private static final int WIDTH = 64;

  /** A network that is sure of a standing arm would call its static friction a fault. */
  private static final double RELATION_FLOOR = 1;

  /** A strong decay, since what the networks learn of a few runs must hold for the next. */
  private static final AdamW OPTIMIZER =
      new AdamW(/* weightDecay= */ 0.05, AdamW.DEFAULT_BETA2, /* clipNorm= */ 1.0);

  private static final double PEAK_LEARNING_RATE = 4e-3;

  /** The default recipe, trained for {@code steps}. */
  public static ResidualRecipe of(int steps) {
    var schedule = new Schedule(steps, steps / 10, PEAK_LEARNING_RATE);
    return new ResidualRecipe(
        HIDDEN_LAGS, RIDGE_PENALTY, WIDTH, RELATION_FLOOR, OPTIMIZER, schedule);
  }
}
