package io.diflo.paper.spiral;

import io.diflo.model.flow.Mlp;
import io.diflo.model.flow.Network;
import io.diflo.model.trainer.AdamW;
import io.diflo.model.trainer.Hinge;
import io.diflo.model.trainer.Objective;
import io.diflo.model.trainer.Pgd;
import io.diflo.model.trainer.Schedule;
import io.diflo.model.trainer.TrainingConfig;
import io.diflo.paper.experiment.Experiment;

/** How the spiral's fields are trained. */
final class SpiralPresets {
  // The paper preset is Table 11.

  private static final Mlp PAPER_MLP =
      new Mlp(/* width= */ 512, /* layers= */ 3, /* corrective= */ false);

  /** λ and m_r. */
  private static final Hinge REPEL = new Hinge(/* weight= */ 0.1, /* margin= */ 1.0);

  /** β and m_c, for regression. */
  private static final Hinge REGRESSION_CURVE = new Hinge(/* weight= */ 0.1, /* margin= */ 0.9);

  /** β and m_c, for generation. */
  private static final Hinge GENERATION_CURVE = new Hinge(/* weight= */ 0.05, /* margin= */ 0.9);

  /** ε and K. */
  private static final Pgd PAPER_PGD = new Pgd(/* radius= */ 0.1, /* steps= */ 3);

  private static final int BATCH_SIZE = 256;
  private static final double WEIGHT_DECAY = 1e-3;

  /** Table 11 names no clipping, so no gradient reaches this norm. */
  private static final AdamW PAPER_OPTIMIZER =
      new AdamW(WEIGHT_DECAY, AdamW.DEFAULT_BETA2, /* clipNorm= */ 1e30);

  // The quick preset trains in minutes on one core.

  private static final Mlp QUICK_MLP =
      new Mlp(/* width= */ 128, /* layers= */ 3, /* corrective= */ false);

  /** The paper's ε in one step, since each costs a forward and a backward pass. */
  private static final Pgd QUICK_PGD = new Pgd(PAPER_PGD.radius(), /* steps= */ 1);

  private static final AdamW QUICK_OPTIMIZER =
      new AdamW(WEIGHT_DECAY, AdamW.DEFAULT_BETA2, /* clipNorm= */ 1);
  private static final int QUICK_WARM_UP_STEPS = 200;

  /**
   * A generated sample's path bends as it finds an arm of the spiral, by about as much as the
   * hinges can bend it in a short run. In spare dimensions, as in the node, a valid path is
   * straight.
   */
  private static final int SPARE_DIMENSIONS = 8;

  private SpiralPresets() {}

  static Experiment paper(SpiralTask task) {
    boolean regression = task == SpiralTask.REGRESSION;
    var objective =
        new Objective(
            REPEL, regression ? REGRESSION_CURVE : GENERATION_CURVE, /* spareDimensions= */ 0);
    var schedule =
        new Schedule(regression ? 200_000 : 400_000, /* warmUpSteps= */ 500, /* peakRate= */ 3e-4);
    return new Experiment(
        new PlainNetwork(PAPER_MLP, task.targets()),
        TrainingConfig.of(objective, PAPER_PGD, BATCH_SIZE, PAPER_OPTIMIZER, schedule));
  }

  static Experiment quick(SpiralTask task) {
    return switch (task) {
      case REGRESSION ->
          quick(
              new FourierNetwork(
                  QUICK_MLP, task.targets(), /* spareDimensions= */ 0, /* stateFrequencies= */ 0),
              paper(task).training().objective(),
              new Schedule(/* steps= */ 8_000, QUICK_WARM_UP_STEPS, /* peakRate= */ 2e-3));
      case GENERATION ->
          quick(
              new FourierNetwork(
                  QUICK_MLP, task.targets(), SPARE_DIMENSIONS, /* stateFrequencies= */ 16),
              new Objective(REPEL, GENERATION_CURVE, SPARE_DIMENSIONS),
              new Schedule(/* steps= */ 16_000, QUICK_WARM_UP_STEPS, /* peakRate= */ 4e-3));
    };
  }

  private static Experiment quick(Network network, Objective objective, Schedule schedule) {
    return new Experiment(
        network, TrainingConfig.of(objective, QUICK_PGD, BATCH_SIZE, QUICK_OPTIMIZER, schedule));
  }
}
