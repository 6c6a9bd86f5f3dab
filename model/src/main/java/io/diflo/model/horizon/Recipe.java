package io.diflo.model.horizon;

import io.diflo.calibration.ScoreKind;
import io.diflo.model.flow.Mlp;
import io.diflo.model.flow.Solver;
import io.diflo.model.residual.ResidualRecipe;
import io.diflo.model.trainer.AdamW;
import io.diflo.model.trainer.Hinge;
import io.diflo.model.trainer.Objective;
import io.diflo.model.trainer.Pgd;
import io.diflo.model.trainer.Schedule;
import io.diflo.model.trainer.TrainingConfig;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/**
 * Every choice that goes into a robot's model. One recipe serves every robot.
 *
 * @param closedForms empty for a bare perceptron, as in the paper
 * @param youngShare how many examples come from a history that has only just started
 * @param residuals empty for a model that gives S_DOT alone
 */
public record Recipe(
    Mlp mlp,
    Optional<ClosedForms> closedForms,
    double youngShare,
    BiasAugmentation drift,
    NegativeSampler offsets,
    TrainingConfig training,
    Solver solver,
    Optional<ResidualRecipe> residuals) {

  public static final int DEFAULT_STEPS = 6000;

  /** Small enough to solve within a tick on one core. It only corrects the closed forms. */
  private static final Mlp MLP = new Mlp(/* width= */ 128, /* layers= */ 3, /* corrective= */ true);

  /** Keeps whitening from amplifying the directions in which the condition hardly varies. */
  private static final double WHITENING_FLOOR = 0.02;

  /** Light, since the conditions are whitened and the windows far outnumber the features. */
  private static final double RIDGE_PENALTY = 1e-3;

  /** A node can start in mid-manoeuvre, so the field must also know young moving averages. */
  private static final double YOUNG_SHARE = 0.25;

  /** As far as the recorded runs differ, and only in ways that keep the channels' relations. */
  private static final BiasAugmentation FIELD_BIAS =
      new BiasAugmentation(/* alongAxes= */ 1, /* alongChannels= */ 0);

  /** Also moves single channels, so that the linear forecast leans on no one of them. */
  private static final BiasAugmentation CLOSED_FORM_BIAS =
      new BiasAugmentation(/* alongAxes= */ 1, /* alongChannels= */ 0.5);

  /** Half the fault-like negatives are a bias on a few channels, and half an excess of motion. */
  private static final NegativeSampler FAULT_NEGATIVES =
      new NegativeSampler(
          /* bias= */ new NegativeSampler.Sizes(0.03, 0.4),
          /* channelShare= */ 0.4,
          /* excess= */ new NegativeSampler.Sizes(0.4, 2),
          /* excessShare= */ 0.5);

  /** λ and m_r of Eq. 4: Table 11's margin, at half its weight. */
  private static final Hinge REPEL = new Hinge(/* weight= */ 0.05, /* margin= */ 1.0);

  /** β and m_c of Eq. 5: Table 11's values for generation. */
  private static final Hinge CURVE = new Hinge(/* weight= */ 0.05, /* margin= */ 0.9);

  /** The path bends in these alone, so that an unusual input does not ruin the prediction. */
  private static final int SPARE_DIMENSIONS = 8;

  /** ε and K of Eq. 7. One step, since each costs a forward and a backward pass. */
  private static final Pgd PGD = new Pgd(/* radius= */ 0.3, /* steps= */ 1);

  /** As in Table 11. */
  private static final int BATCH_SIZE = 256;

  /** PGD mines only the other eighth: it does not find the ways in which robots break. */
  private static final int FAULT_NEGATIVES_PER_BATCH = BATCH_SIZE * 7 / 8;

  /** Table 11's weight decay, with the gradient clipping of Table 12. */
  private static final AdamW OPTIMIZER =
      new AdamW(/* weightDecay= */ 1e-3, AdamW.DEFAULT_BETA2, /* clipNorm= */ 1.0);

  /** Above Table 11's 3e-4, for a run of thousands of steps where the paper takes 200,000. */
  private static final double PEAK_LEARNING_RATE = 2e-3;

  /** A short run warms up for a tenth of its steps instead. */
  private static final int MAX_WARM_UP_STEPS = 200;

  /**
   * N of Eq. 8. A valid path is nearly straight, so few steps follow it; five catch fewer faults.
   */
  private static final Solver SOLVER = new Solver(Solver.Method.EULER, /* steps= */ 6);

  /** A bare perceptron has no base field to keep its path straight. */
  private static final Solver BARE_SOLVER = new Solver(Solver.Method.EULER, /* steps= */ 10);

  /** The residuals' networks are small, and trained for longer they fit a few runs too well. */
  private static final int FIELD_STEPS_PER_RESIDUAL_STEP = 6;

  /** λ and m_r of Table 11. */
  private static final Hinge PAPER_REPEL = new Hinge(/* weight= */ 0.1, /* margin= */ 1.0);

  /** β and m_c of Table 11, for regression. */
  private static final Hinge PAPER_CURVE = new Hinge(/* weight= */ 0.1, /* margin= */ 0.9);

  /** ε and K of Table 11. */
  private static final Pgd PAPER_PGD = new Pgd(/* radius= */ 0.1, /* steps= */ 3);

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
    var objective = new Objective(REPEL, CURVE, SPARE_DIMENSIONS);
    var schedule = new Schedule(steps, Math.min(MAX_WARM_UP_STEPS, steps / 10), PEAK_LEARNING_RATE);
    return new Recipe(
        MLP,
        Optional.of(new ClosedForms(WHITENING_FLOOR, RIDGE_PENALTY, CLOSED_FORM_BIAS)),
        YOUNG_SHARE,
        FIELD_BIAS,
        FAULT_NEGATIVES,
        TrainingConfig.of(objective, PGD, BATCH_SIZE, OPTIMIZER, schedule)
            .withSuppliedNegatives(FAULT_NEGATIVES_PER_BATCH),
        SOLVER,
        Optional.of(ResidualRecipe.of(Math.max(1, steps / FIELD_STEPS_PER_RESIDUAL_STEP))));
  }

  /** The same field, with other residuals or none. */
  public Recipe withResiduals(Optional<ResidualRecipe> others) {
    return new Recipe(mlp, closedForms, youngShare, drift, offsets, training, solver, others);
  }

  /** The scores that its model gives. */
  public Set<ScoreKind> scores() {
    return residuals.isPresent() ? EnumSet.allOf(ScoreKind.class) : EnumSet.of(ScoreKind.S_DOT);
  }

  /** The paper's loss and negatives (Table 11) on a bare perceptron of this size and budget. */
  public Recipe asInThePaper() {
    return bare(new Objective(PAPER_REPEL, PAPER_CURVE, /* spareDimensions= */ 0), PAPER_PGD);
  }

  /** Flow matching alone, on a bare perceptron of this size and budget. */
  public Recipe asPlainFlowMatching() {
    return bare(Objective.FLOW_MATCHING, Pgd.NONE);
  }

  private Recipe bare(Objective objective, Pgd pgd) {
    var changed = training.withObjective(objective).withPgd(pgd).withSuppliedNegatives(0);
    Mlp alone = new Mlp(mlp.width(), mlp.layers(), false);
    return new Recipe(
        alone,
        Optional.empty(),
        youngShare,
        BiasAugmentation.NONE,
        offsets,
        changed,
        BARE_SOLVER,
        Optional.empty());
  }
}
