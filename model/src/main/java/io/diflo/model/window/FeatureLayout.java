package io.diflo.model.window;

import io.diflo.model.signal.Channel;
import io.diflo.model.signal.Inputs;
import io.diflo.model.signal.Series;
import java.util.Arrays;
import java.util.List;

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

  /** A new filter for one stream of ticks. */
  public TickFilter tickFilter() {
    return new TickFilter(
        new FreezeCheck(this), new SpikeFilter(inputs.channels(), norms, windowSpec.rateHz()));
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
    int[] indices = new int[channelCount()];
    int count = 0;
    for (int c = 0; c < indices.length; c++) {
      if (!inputs.channels().get(c).inputOnly()) {
        indices[count++] = c;
      }
    }
    return Arrays.copyOf(indices, count);
  }

  /**
   * The horizon in the channels' own units, lead by lead.
   *
   * @param target the scaled changes from the window's last sample
   */
  public double[] horizon(Window window, float[] target) {
    double[] widened = new double[target.length];
    for (int i = 0; i < target.length; i++) {
      widened[i] = target[i];
    }
    return horizon(window, widened);
  }

  /** The same, of a target in doubles. */
  public double[] horizon(Window window, double[] target) {
    int[] predicted = predictedIndices();
    double[] horizon = new double[target.length];
    for (int column = 0; column < predicted.length; column++) {
      double last = window.sample().values()[predicted[column]];
      double radius = scaling.ranges().get(predicted[column]).radius();
      for (int i = column; i < target.length; i += predicted.length) {
        horizon[i] = last + target[i] * radius;
      }
    }
    return horizon;
  }
}
