package io.diflo.paper.experiment;

import io.diflo.model.trainer.Hinge;
import io.diflo.model.trainer.Objective;
import io.diflo.model.trainer.Pgd;
import java.math.BigDecimal;
import java.util.Locale;

/** A hyperparameter that the paper's ablations and sweeps vary. */
public enum Hyperparameter {
  /** λ. */
  REPEL_WEIGHT,
  /** m_r. */
  REPEL_MARGIN,
  /** β. */
  CURVE_WEIGHT,
  /** m_c. */
  CURVE_MARGIN,
  /** ε. */
  PGD_RADIUS,
  /** K. */
  PGD_STEPS;

  /** {@code experiment} with this hyperparameter set to {@code value}. */
  public Experiment set(Experiment experiment, double value) {
    Objective objective = experiment.training().objective();
    Pgd pgd = experiment.training().pgd();
    return experiment
        .withObjective(
            new Objective(
                new Hinge(
                    this == REPEL_WEIGHT ? value : objective.repel().weight(),
                    this == REPEL_MARGIN ? value : objective.repel().margin()),
                new Hinge(
                    this == CURVE_WEIGHT ? value : objective.curve().weight(),
                    this == CURVE_MARGIN ? value : objective.curve().margin()),
                objective.spareDimensions()))
        .withPgd(
            new Pgd(
                this == PGD_RADIUS ? value : pgd.radius(),
                this == PGD_STEPS ? (int) value : pgd.steps(),
                pgd.norm()));
  }

  /** Such as {@code pgd_radius=0.05}. */
  String label(double value) {
    String number = BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    return name().toLowerCase(Locale.ROOT) + "=" + number;
  }
}
