package io.diflo.model.window;

import io.diflo.model.signal.Channel;
import io.diflo.model.signal.Inputs;
import io.diflo.model.signal.Series;
import io.diflo.model.signal.Tick;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * All that gives meaning to the numbers which go into a model and come out of it.
 *
 * @param norms of each channel; none in a model of format 1
 */
public record FeatureLayout(
    Inputs inputs, WindowSpec windowSpec, Scaling scaling, List<ChannelNorms> norms) {
  public FeatureLayout {
    norms = List.copyOf(norms);
  }

  /** Measures the norms and the scaling on normal {@code runs}. A wild value moves neither. */
  public static FeatureLayout of(Inputs inputs, WindowSpec windowSpec, List<Series> runs) {
    List<ChannelNorms> norms = ChannelNorms.of(runs, windowSpec.rateHz());
    List<Series> filtered =
        runs.stream()
            .map(run -> run.map(new SpikeFilter(inputs.channels(), norms, windowSpec.rateHz())))
            .toList();
    return new FeatureLayout(inputs, windowSpec, Scaling.of(filtered), norms);
  }

  /**
   * A new filter for one stream of ticks: a frozen channel is a gap, and a wild value is dropped.
   */
  public UnaryOperator<Tick> tickFilter() {
    var freezes = new FreezeCheck(this);
    var spikes = new SpikeFilter(inputs.channels(), norms, windowSpec.rateHz());
    return tick -> spikes.apply(freezes.apply(tick));
  }

  public int channelCount() {
    return inputs.channels().size();
  }

  /** The length of a condition. */
  public int features() {
    return fieldFeatures() + windowSpec.residualBlocks() * channelCount();
  }

  /** How many of a condition's features, from the first, the field reads. */
  public int fieldFeatures() {
    return windowSpec.fieldBlocks() * channelCount();
  }

  /** The length of a target. */
  public int targets() {
    return windowSpec.leadTicks().size() * predictedChannels().size();
  }

  public List<Channel> predictedChannels() {
    return inputs.channels().stream().filter(channel -> !channel.inputOnly()).toList();
  }

  /** Where the predicted channels stand among all channels. */
  public int[] predictedIndices() {
    return IntStream.range(0, channelCount())
        .filter(c -> !inputs.channels().get(c).inputOnly())
        .toArray();
  }

  /**
   * The horizon in the channels' own units, lead by lead.
   *
   * @param target the scaled changes from the window's last sample
   */
  public double[] horizon(Window window, float[] target) {
    return horizon(window, IntStream.range(0, target.length).mapToDouble(j -> target[j]).toArray());
  }

  /** The same, of a target in doubles. */
  public double[] horizon(Window window, double[] target) {
    int[] predicted = predictedIndices();
    double[] horizon = new double[target.length];
    for (int i = 0; i < target.length; i++) {
      int c = predicted[i % predicted.length];
      horizon[i] = window.sample().values()[c] + target[i] * scaling.ranges().get(c).radius();
    }
    return horizon;
  }
}
