package io.diflo.model.horizon;

import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.Window;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Explains a high score by experiment: it repairs one channel at a time, solves again, and blames
 * the channels whose repair lowers S_DOT most.
 */
public record Blame(FeatureLayout layout, ConditionGaussian gaussian, Forecaster forecaster) {
  private static final int SUSPECTS = 3;

  /** The names of up to three channels, the likeliest first. It costs one batch of solves. */
  public List<String> of(Window window) {
    int channels = layout.channelCount();
    List<Forecast> repaired =
        forecaster.scores(
            IntStream.range(0, channels)
                .mapToObj(c -> gaussian.repair(window.condition(), c, channels))
                .toList());
    return IntStream.range(0, channels)
        .boxed()
        .sorted(Comparator.comparingDouble(c -> repaired.get(c).score()))
        .limit(SUSPECTS)
        .map(c -> layout.inputs().channels().get(c).name())
        .toList();
  }
}
