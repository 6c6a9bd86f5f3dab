package io.diflo.model.trainer;

import java.util.List;
import java.util.random.RandomGenerator;

/** A source of training batches. What it draws must depend on {@code random} alone. */
@FunctionalInterface
public interface Examples {
  /**
   * The examples of one step.
   *
   * @param conditions c, one per example
   * @param targets what followed each condition
   * @param negatives off-manifold versions of the first conditions; PGD mines those of the others
   */
  record Batch(List<float[]> conditions, List<float[]> targets, List<float[]> negatives) {}

  /** Draws {@code size} examples, the first {@code negatives} of them with a negative. */
  Batch draw(RandomGenerator random, int size, int negatives);
}
