package io.diflo.paper.experiment;

import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * A training set.
 *
 * @param identity identifies the data in a checkpoint's key, so that new data is trained on afresh
 */
public record TrainingSet(String identity, Function<RandomGenerator, Pair> draw) {}
