package io.diflo.model.horizon;

import io.diflo.model.flow.Mlp;
import io.diflo.model.flow.Solver;
import io.diflo.model.trainer.AdamW;
import io.diflo.model.trainer.Objective;
import io.diflo.model.trainer.Pgd;
import io.diflo.model.trainer.Schedule;
import io.diflo.model.trainer.TrainingConfig;
import java.util.Optional;

/**
 * Every choice that goes into a robot's model. One recipe serves every robot.
 *
 * @param closedForms empty for a bare perceptron, as in the paper
 * @param youngShare how many examples come from a history that has only just started
 */
public record Recipe(
    Mlp mlp,
    Optional<ClosedForms> closedForms,
    double youngShare,
    BiasAugmentation drift,
    NegativeSampler offsets,
    TrainingConfig regimen,
    Solver solver) {

  public static final int DEFAULT_STEPS = 6000;

  /**
   * What is fitted in closed form before the perceptron is trained.
   *
   * @param whiteningFloor the least deviation of the condition in any direction, in scaled units
   * @param ridgePenalty of the linear forecast, on whitened conditions
   * @param drift of the windows that both are fitted to. It is wider than the field's, since a
   *     linear forecast follows a channel without bound.
   */
  public record ClosedForms(double whiteningFloor, double ridgePenalty, BiasAugmentation drift) {}

  /** The default recipe, trained for {@code steps}. */
  public static Recipe of(int steps) {
    return new Recipe(
        new Mlp(128, 3, true),
        Optional.of(new ClosedForms(0.02, 1e-3, new BiasAugmentation(1, 0.5))),
        0.25,
        new BiasAugmentation(1, 0),
        new NegativeSampler(
            new NegativeSampler.Sizes(0.03, 0.4), 0.4, new NegativeSampler.Sizes(0.4, 2), 0.5),
        new TrainingConfig(
            new Objective(0.05, 1.0, 0.05, 0.9, 8),
            new Pgd(0.3, 1),
            256,
            224,
            new AdamW(1e-3, 1.0),
            new Schedule(steps, Math.min(200, steps / 10), 2e-3)),
        new Solver(Solver.Method.EULER, 10));
  }

  /** The paper's loss and negatives (Table 11) on a bare perceptron of this size and budget. */
  public Recipe asInThePaper() {
    return bare(new Objective(0.1, 1.0, 0.1, 0.9, 0), new Pgd(0.1, 3));
  }

  /** Flow matching alone, on a bare perceptron of this size and budget. */
  public Recipe asPlainFlowMatching() {
    return bare(new Objective(0, 0, 0, 0, 0), new Pgd(0, 0));
  }

  private Recipe bare(Objective objective, Pgd pgd) {
    var changed =
        new TrainingConfig(
            objective, pgd, regimen.batchSize(), 0, regimen.optimizer(), regimen.schedule());
    Mlp alone = new Mlp(mlp.width(), mlp.layers(), false);
    return new Recipe(
        alone, Optional.empty(), youngShare, BiasAugmentation.NONE, offsets, changed, solver);
  }
}
