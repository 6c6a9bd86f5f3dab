package io.diflo.model.trainer;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The state of training after {@code step} steps, from which it resumes exactly.
 *
 * @param variables the weights and the optimizer's slots, by name
 */
public record Snapshot(int step, Map<String, float[]> variables, List<Loss> curve) {
  /** Before the first step. */
  public static final Snapshot START = new Snapshot(0, Map.of(), List.of());

  /** The suffix of the variable that holds a weight's exponential moving average. */
  static final String EMA_SLOT = "average";

  /** The weights for inference, by name: their moving averages, if those were kept. */
  public Map<String, float[]> weights() {
    Map<String, float[]> weights = new HashMap<>();
    variables.forEach(
        (name, last) -> weights.put(name, variables.getOrDefault(name + "_" + EMA_SLOT, last)));
    return weights;
  }
}
