package io.diflo.model.distribution;

import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What the flow gives for one window, before calibration.
 *
 * @param predicted the target that the solve from x₀ = 0 gives
 * @param ends the final states of the solves from the fixed noise, sample by sample
 */
@SuppressWarnings("ArrayRecordComponent")
public record FlowSamples(float[] predicted, float[] ends) {

  /** One for each condition, or none if {@code field} cannot sample. */
  public static List<FlowSamples> of(Forecaster field, List<float[]> conditions) {
    List<Forecast> forecasts = field.forecast(conditions);
    List<float[]> ends = field.sample(conditions);
    return IntStream.range(0, ends.size())
        .mapToObj(i -> new FlowSamples(forecasts.get(i).target(), ends.get(i)))
        .toList();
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

  /** How many samples lie below this one. Ties go by their order. */
  int rank(int sample, int target) {
    int below = 0;
    for (int k = 0; k < count(); k++) {
      int order = Float.compare(end(k, target), end(sample, target));
      below += order < 0 || (order == 0 && k < sample) ? 1 : 0;
    }
    return below;
  }
}
