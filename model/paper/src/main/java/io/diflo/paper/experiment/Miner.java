package io.diflo.paper.experiment;

import java.util.function.BiFunction;
import java.util.random.RandomGenerator;

/**
 * Makes an off-manifold condition out of a valid one, without asking the network as PGD does.
 *
 * @param identity changes whenever its negatives do
 */
public record Miner(String identity, BiFunction<float[], RandomGenerator, float[]> negative) {}
