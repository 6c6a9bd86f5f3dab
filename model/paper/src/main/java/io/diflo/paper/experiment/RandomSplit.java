package io.diflo.paper.experiment;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Held-out data, divided at random. That makes the two parts exchangeable, as the conformal
 * guarantee requires (Appendix E). Consecutive parts of an ordered data set are not.
 */
public record RandomSplit<T>(List<T> calibration, List<T> test) {
  /** Pools both parts and divides them again, into parts of the same sizes. The seed is fixed. */
  public static <T> RandomSplit<T> of(List<T> calibration, List<T> test) {
    List<T> pool = new ArrayList<>(calibration);
    pool.addAll(test);
    Collections.shuffle(pool, new Random(0));
    int cut = calibration.size();
    return new RandomSplit<>(pool.subList(0, cut), pool.subList(cut, pool.size()));
  }
}
