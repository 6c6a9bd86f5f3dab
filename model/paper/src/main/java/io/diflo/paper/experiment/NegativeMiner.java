package io.diflo.paper.experiment;

import java.util.function.BiFunction;
import java.util.random.RandomGenerator;

/**
 * Turns a valid condition into an off-manifold one. Unlike PGD, it does not use the network.
 *
 * @param identity identifies the miner and its data in a checkpoint's key
 */
public record NegativeMiner(
    String identity, BiFunction<float[], RandomGenerator, float[]> negative) {}
