package io.diflo.model.folder;

import io.diflo.model.flow.Mlp;
import io.diflo.model.flow.Solver;
import io.diflo.model.horizon.BiasAugmentation;
import io.diflo.model.horizon.NegativeSampler;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.trainer.AdamW;
import io.diflo.model.trainer.Hinge;
import io.diflo.model.trainer.Objective;
import io.diflo.model.trainer.Pgd;
import io.diflo.model.trainer.Schedule;
import io.diflo.model.trainer.TrainingConfig;
import java.util.Optional;

/** A {@link Recipe} as {@code model.json} has had it since format 1. */
record StoredRecipe(
    StoredMlp mlp,
    Optional<StoredClosedForms> closedForms,
    double youngShare,
    StoredBias drift,
    StoredNegatives offsets,
    StoredTraining regimen,
    StoredSolver solver) {

  static StoredRecipe of(Recipe recipe) {
    return new StoredRecipe(
        new StoredMlp(recipe.mlp().width(), recipe.mlp().layers(), recipe.mlp().corrective()),
        recipe.closedForms().map(StoredClosedForms::of),
        recipe.youngShare(),
        StoredBias.of(recipe.drift()),
        StoredNegatives.of(recipe.offsets()),
        StoredTraining.of(recipe.training()),
        StoredSolver.of(recipe.solver()));
  }

  /** The recipe of the field, which later formats add residuals to. */
  Recipe restore() {
    return new Recipe(
        new Mlp(mlp.width, mlp.layers, mlp.corrective),
        closedForms.map(StoredClosedForms::restore),
        youngShare,
        drift.restore(),
        offsets.restore(),
        regimen.restore(),
        solver.restore(),
        Optional.empty());
  }

  record StoredMlp(int width, int layers, boolean corrective) {}

  record StoredClosedForms(double whiteningFloor, double ridgePenalty, StoredBias drift) {
    static StoredClosedForms of(Recipe.ClosedForms forms) {
      return new StoredClosedForms(
          forms.whiteningFloor(), forms.ridgePenalty(), StoredBias.of(forms.drift()));
    }

    Recipe.ClosedForms restore() {
      return new Recipe.ClosedForms(whiteningFloor, ridgePenalty, drift.restore());
    }
  }

  record StoredBias(double alongAxes, double alongChannels) {
    static StoredBias of(BiasAugmentation bias) {
      return new StoredBias(bias.alongAxes(), bias.alongChannels());
    }

    BiasAugmentation restore() {
      return new BiasAugmentation(alongAxes, alongChannels);
    }
  }

  record StoredSizes(double least, double most) {}

  record StoredNegatives(
      StoredSizes bias, double channelShare, StoredSizes excess, double excessShare) {
    static StoredNegatives of(NegativeSampler negatives) {
      return new StoredNegatives(
          new StoredSizes(negatives.bias().least(), negatives.bias().most()),
          negatives.channelShare(),
          new StoredSizes(negatives.excess().least(), negatives.excess().most()),
          negatives.excessShare());
    }

    NegativeSampler restore() {
      return new NegativeSampler(
          new NegativeSampler.Sizes(bias.least, bias.most),
          channelShare,
          new NegativeSampler.Sizes(excess.least, excess.most),
          excessShare);
    }
  }

  record StoredObjective(
      double repelWeight,
      double repelMargin,
      double curveWeight,
      double curveMargin,
      int spareDimensions) {
    static StoredObjective of(Objective loss) {
      return new StoredObjective(
          loss.repel().weight(),
          loss.repel().margin(),
          loss.curve().weight(),
          loss.curve().margin(),
          loss.spareDimensions());
    }

    Objective restore() {
      return new Objective(
          new Hinge(repelWeight, repelMargin),
          new Hinge(curveWeight, curveMargin),
          spareDimensions);
    }
  }

  record StoredPgd(double radius, int steps) {}

  record StoredOptimizer(double weightDecay, double clipNorm) {}

  record StoredSchedule(int steps, int warmUpSteps, double peakRate) {}

  record StoredTraining(
      StoredObjective objective,
      StoredPgd pgd,
      int batchSize,
      int suppliedNegatives,
      StoredOptimizer optimizer,
      StoredSchedule schedule) {
    static StoredTraining of(TrainingConfig training) {
      Schedule schedule = training.schedule();
      return new StoredTraining(
          StoredObjective.of(training.objective()),
          new StoredPgd(training.pgd().radius(), training.pgd().steps()),
          training.batchSize(),
          training.suppliedNegatives(),
          new StoredOptimizer(training.optimizer().weightDecay(), training.optimizer().clipNorm()),
          new StoredSchedule(schedule.steps(), schedule.warmUpSteps(), schedule.peakRate()));
    }

    TrainingConfig restore() {
      return TrainingConfig.of(
              objective.restore(),
              new Pgd(pgd.radius, pgd.steps),
              batchSize,
              new AdamW(optimizer.weightDecay, AdamW.DEFAULT_BETA2, optimizer.clipNorm),
              new Schedule(schedule.steps, schedule.warmUpSteps, schedule.peakRate))
          .withSuppliedNegatives(suppliedNegatives);
    }
  }

  enum StoredMethod {
    EULER,
    HEUN,
    RK4
  }

  record StoredSolver(StoredMethod method, int steps) {
    static StoredSolver of(Solver solver) {
      return new StoredSolver(
          switch (solver.method()) {
            case EULER -> StoredMethod.EULER;
            case HEUN -> StoredMethod.HEUN;
            case RK4 -> StoredMethod.RK4;
          },
          solver.steps());
    }

    Solver restore() {
      return new Solver(
          switch (method) {
            case EULER -> Solver.Method.EULER;
            case HEUN -> Solver.Method.HEUN;
            case RK4 -> Solver.Method.RK4;
          },
          steps);
    }
  }
}
