package io.diflo.model.folder;

import io.diflo.model.residual.ResidualRecipe;
import io.diflo.model.trainer.Loss;
import java.util.List;
import java.util.Optional;

/** A {@link Provenance} as {@code model.json} has had it since format 1. */
record StoredProvenance(
    StoredRecipe recipe,
    long seed,
    List<StoredExcerpt> trainedOn,
    List<String> landmarks,
    List<StoredLoss> curve) {

  static StoredProvenance of(Provenance provenance) {
    return new StoredProvenance(
        StoredRecipe.of(provenance.recipe()),
        provenance.seed(),
        provenance.trainedOn().stream().map(StoredExcerpt::of).toList(),
        provenance.fingerprints(),
        provenance.curve().stream()
            .map(loss -> new StoredLoss(loss.step(), loss.flow(), loss.repel(), loss.curve()))
            .toList());
  }

  Provenance restore(Optional<ResidualRecipe> residuals, TrainingData data) {
    return new Provenance(
        recipe.restore().withResiduals(residuals),
        seed,
        trainedOn.stream().map(StoredExcerpt::restore).toList(),
        landmarks,
        curve.stream().map(loss -> new Loss(loss.step, loss.flow, loss.repel, loss.curve)).toList(),
        data);
  }

  record StoredLoss(int step, double flow, double repel, double curve) {}

  record StoredExcerpt(String recording, String sha256, double fromSeconds, double toSeconds) {
    static StoredExcerpt of(Excerpt part) {
      return new StoredExcerpt(
          part.recording(), part.sha256(), part.fromSeconds(), part.toSeconds());
    }

    Excerpt restore() {
      return new Excerpt(recording, sha256, fromSeconds, toSeconds);
    }
  }
}
