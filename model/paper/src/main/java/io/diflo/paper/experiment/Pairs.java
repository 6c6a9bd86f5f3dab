package io.diflo.paper.experiment;

import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * A training set.
 *
 * @param identity changes whenever the data does, so that no checkpoint outlives its data
 */
public record Pairs(String identity, Function<RandomGenerator, Pair> draw) {}
