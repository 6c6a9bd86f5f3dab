package io.diflo.model.distribution;

import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import java.util.List;
import java.util.function.ObjIntConsumer;

/**
 * What the flow gives for one window, before calibration.
 *
 * @param predicted the target that the solve from x₀ = 0 gives
 * @param ends the final states of the solves from the fixed noise, sample by sample
 */
@SuppressWarnings("ArrayRecordComponent")
public record FlowSamples(float[] predicted, float[] ends) {

  private static final int WINDOWS_AT_A_TIME = 64;

  /**
   * Passes on each condition's samples with its index, or none if {@code field} cannot sample. They
   * are not kept, since those of a wide model would fill the heap.
   */
  public static void forEach(
      Forecaster field, List<float[]> conditions, ObjIntConsumer<FlowSamples> action) {
    for (int from = 0; from < conditions.size(); from += WINDOWS_AT_A_TIME) {
      var batch = conditions.subList(from, Math.min(conditions.size(), from + WINDOWS_AT_A_TIME));
      List<Forecast> forecasts = field.forecast(batch);
      List<float[]> ends = field.sample(batch);
      for (int i = 0; i < ends.size(); i++) {
        action.accept(new FlowSamples(forecasts.get(i).target(), ends.get(i)), from + i);
      }
    }
  }

  int count() {
    return ends.length / predicted.length;
  }

  float end(int sample, int target) {
    return ends[sample * predicted.length + target];
  }

  /** The samples' standard deviation. */
  double deviation(int target) {
    double sum = 0;
    double squares = 0;
    for (int k = 0; k < count(); k++) {
      sum += end(k, target);
      squares += (double) end(k, target) * end(k, target);
    }
    return Math.sqrt(Math.max(0, squares / count() - Math.pow(sum / count(), 2)));
  }

  /** For each sample, how many lie below it. Ties go by their order. */
  int[] ranks(int target) {
    int[] keys = new int[count()];
    int[] below = new int[keys.length];
    for (int k = 0; k < keys.length; k++) {
      // Integers in the order of Float.compare, which compare without a branch.
      int bits = Float.floatToIntBits(end(k, target));
      keys[k] = bits < 0 ? bits ^ Integer.MAX_VALUE : bits;
      for (int earlier = 0; earlier < k; earlier++) {
        below[keys[earlier] > keys[k] ? earlier : k]++;
      }
    }
    return below;
  }
}
