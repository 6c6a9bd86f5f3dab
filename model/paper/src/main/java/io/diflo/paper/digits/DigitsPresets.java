package io.diflo.paper.digits;

import io.diflo.model.flow.Solver;
import io.diflo.model.trainer.AdamW;
import io.diflo.model.trainer.Hinge;
import io.diflo.model.trainer.Objective;
import io.diflo.model.trainer.Pgd;
import io.diflo.model.trainer.Schedule;
import io.diflo.model.trainer.TrainingConfig;
import io.diflo.paper.experiment.Experiment;
import io.diflo.paper.experiment.Sampler;
import io.diflo.paper.image.PatchNorm;
import io.diflo.paper.image.UNet;
import java.util.Optional;

/** How the style transfer's fields are trained and solved. */
final class DigitsPresets {
  // The paper preset is Table 13.

  static final UNet PAPER_NETWORK =
      new UNet(
          /* side= */ 32,
          /* channels= */ 3,
          UNet.Body.PAPER,
          new UNet.Conditioning(
              /* stacked= */ true, /* attendingScales= */ 2, /* encoderBlocks= */ 1),
          /* spareChannel= */ false,
          /* base= */ Optional.empty());

  /** λ and m_r. */
  private static final Hinge PAPER_REPEL = new Hinge(/* weight= */ 0.1, /* margin= */ 10);

  /** β and m_c. */
  private static final Hinge PAPER_CURVE = new Hinge(/* weight= */ 0.7, /* margin= */ 1.3);

  /** ε and K. */
  static final Pgd PAPER_PGD = new Pgd(/* radius= */ 0.2, /* steps= */ 5);

  /** Table 13 names no clipping, so this is Table 12's. */
  private static final AdamW PAPER_OPTIMIZER =
      new AdamW(/* weightDecay= */ 1e-3, /* beta2= */ 0.95, /* clipNorm= */ 1);

  private static final Schedule PAPER_SCHEDULE =
      new Schedule(/* steps= */ 500_000, /* warmUpSteps= */ 500, /* peakRate= */ 1e-4);

  static final Experiment PAPER =
      new Experiment(
          PAPER_NETWORK,
          TrainingConfig.of(
                  new Objective(PAPER_REPEL, PAPER_CURVE, /* spareDimensions= */ 0),
                  PAPER_PGD,
                  /* batchSize= */ 128,
                  PAPER_OPTIMIZER,
                  PAPER_SCHEDULE)
              .withBatchesPerStep(4)
              .withEmaDecay(0.9999));
  static final Sampler PAPER_SAMPLER =
      new Sampler(new Solver(Solver.Method.EULER, /* steps= */ 50), /* fromNoise= */ true);

  // The quick preset trains in minutes on one core.

  static final UNet QUICK_NETWORK = UNet.quick(/* channels= */ 3);

  /** λ and m_r: a margin of 1 a pixel over the spare channel's 16×16, in the L2 norm. */
  private static final Hinge QUICK_REPEL = new Hinge(/* weight= */ 0.02, /* margin= */ 16);

  /** β and m_c. */
  private static final Hinge QUICK_CURVE = new Hinge(/* weight= */ 0.1, /* margin= */ 0.9);

  /** ε, in a pixel's standard deviations, and K. The patches are about as wide as a stroke. */
  private static final Pgd QUICK_PGD =
      new Pgd(
          /* radius= */ 1.5,
          /* steps= */ 1,
          new PatchNorm(QUICK_NETWORK.side(), /* gridSide= */ 8));

  private static final AdamW QUICK_OPTIMIZER =
      new AdamW(/* weightDecay= */ 1e-2, /* beta2= */ 0.95, /* clipNorm= */ 1);
  private static final Schedule QUICK_SCHEDULE =
      new Schedule(/* steps= */ 2_500, /* warmUpSteps= */ 50, /* peakRate= */ 3e-3);

  /** The hinges act on the spare channel alone. */
  private static final int QUICK_SPARE_DIMENSIONS = QUICK_NETWORK.features();

  static final Experiment QUICK =
      new Experiment(
          QUICK_NETWORK,
          TrainingConfig.of(
                  new Objective(QUICK_REPEL, QUICK_CURVE, QUICK_SPARE_DIMENSIONS),
                  QUICK_PGD,
                  /* batchSize= */ 16,
                  QUICK_OPTIMIZER,
                  QUICK_SCHEDULE)
              .withEmaDecay(0.99));
  static final Sampler QUICK_SAMPLER =
      new Sampler(new Solver(Solver.Method.EULER, /* steps= */ 10), /* fromNoise= */ true);

  private DigitsPresets() {}
}
