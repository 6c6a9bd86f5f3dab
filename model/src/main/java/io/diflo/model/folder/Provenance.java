package io.diflo.model.folder;

import io.diflo.model.horizon.Recipe;
import io.diflo.model.trainer.Loss;
import java.util.List;

/**
 * How a model came to be.
 *
 * @param fingerprints hashes of a few of the training samples, by which a copy of the data is known
 */
public record Provenance(
    Recipe recipe,
    long seed,
    List<Excerpt> trainedOn,
    List<String> fingerprints,
    List<Loss> curve,
    TrainingData data) {}
