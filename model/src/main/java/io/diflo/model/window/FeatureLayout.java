package io.diflo.model.window;

import io.diflo.model.signal.Channel;
import io.diflo.model.signal.Inputs;
import java.util.List;
import java.util.stream.IntStream;

/** All that gives meaning to the numbers which go into a field and come out of it. */
public record FeatureLayout(Inputs inputs, WindowSpec windowSpec, Scaling scaling) {
  public int channelCount() {
    return inputs.channels().size();
  }

  /** The length of a condition. */
  public int features() {
    return windowSpec.blocks() * channelCount();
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
    int[] predicted = predictedIndices();
    double[] horizon = new double[target.length];
    for (int i = 0; i < target.length; i++) {
      int c = predicted[i % predicted.length];
      horizon[i] = window.sample().values()[c] + target[i] * scaling.ranges().get(c).radius();
    }
    return horizon;
  }
}
