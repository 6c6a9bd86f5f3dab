package io.diflo.model.prediction;

import io.diflo.model.flow.SolveGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * Joins several forecasts into one, as held-out runs call for (stacked regression). Every forecast
 * is too sure of itself on a run that it was not fitted to, and most of all where a channel is
 * noise.
 *
 * <p>The first forecast is the robust one. Where it expects next to no change, the sum is faded out
 * by a soft dead band, since the others' small changes are then noise.
 */
public final class Stacking {
  /** What each member forecast for one window, the robust network's spread, and what came. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Outcome(List<float[]> forecasts, float[] logSpread, float[] actual) {}

  private final List<ChannelStacking> channels;
  private final int targets;

  private Stacking(List<ChannelStacking> channels, int targets) {
    this.channels = channels;
    this.targets = targets;
  }

  /** Fits each of the predicted channels, over its whole horizon. Empty without outcomes. */
  public static Optional<Stacking> fit(List<Outcome> outcomes, int channels) {
    if (outcomes.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Stacking(
            IntStream.range(0, channels)
                .mapToObj(c -> ChannelStacking.fit(outcomes, c, channels))
                .toList(),
            outcomes.get(0).actual().length));
  }

  /** The prediction from {@code forecasts}, in the order of the outcomes' own. */
  SolveGraph.Prediction apply(
      Ops tf, List<Operand<TFloat32>> forecasts, Operand<TFloat32> logSpread) {
    List<Operand<TFloat32>> weighted = new ArrayList<>();
    for (int k = 0; k < forecasts.size(); k++) {
      int member = k;
      var weights = constant(tf, "weight" + k, j -> channelOf(j).weights()[member]);
      weighted.add(tf.math.mul(forecasts.get(k), weights));
    }
    var expected = tf.math.square(forecasts.get(0));
    var deadBand =
        constant(tf, "dead_band", j -> Math.pow(channelOf(j).deadBands()[j / channels.size()], 2));
    var fading = tf.math.div(expected, tf.math.add(expected, deadBand));
    var exponent = constant(tf, "spread_exponent", j -> channelOf(j).spreadExponent());
    return new SolveGraph.Prediction(
        tf.math.mul(tf.math.addN(weighted), fading), tf.math.exp(tf.math.mul(logSpread, exponent)));
  }

  private ChannelStacking channelOf(int target) {
    return channels.get(target % channels.size());
  }

  private Operand<TFloat32> constant(Ops tf, String name, IntToDoubleFunction ofTarget) {
    float[] values = new float[targets];
    for (int j = 0; j < targets; j++) {
      values[j] = (float) ofTarget.applyAsDouble(j);
    }
    return tf.withName(name).constant(values);
  }
}
