package io.diflo.model.window;

import io.diflo.model.signal.Series;
import io.diflo.model.signal.Tick;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * How one channel changes in the normal runs, in its own units.
 *
 * @param maxJump a larger change from one tick to the next may be a wild value
 * @param maxRepeatTicks a value that repeats for longer is frozen; empty for a channel that rests
 * @param leastRoughness added to the size of its changes, so that a channel at rest has a logarithm
 */
public record ChannelNorms(double maxJump, OptionalInt maxRepeatTicks, double leastRoughness) {
  private static final double JUMP_QUANTILE = 0.999;
  private static final double JUMP_FACTOR = 1.5;

  /** A channel rests if it ever repeats for this long, and for several of its usual intervals. */
  private static final double REST_SECONDS = 0.25;

  private static final int INTERVALS_PER_REST = 5;

  /** Fewer changes say nothing of how long the next one may take. */
  private static final int MIN_CHANGES = 100;

  private static final double LEAST_FREEZE_SECONDS = 0.5;
  private static final int FREEZE_FACTOR = 4;

  /** Of the root mean square change. */
  private static final double ROUGHNESS_FLOOR = 0.03;

  /** Of the value, for a channel that never changed: its last bits are no jump and no shaking. */
  private static final double LEAST_CHANGE = 1e-4;

  /** The norms of each channel in {@code runs}. */
  static List<ChannelNorms> of(List<Series> runs, double rateHz) {
    List<List<Tick.Sample>> stretches =
        runs.stream().flatMap(run -> run.stretches().stream()).toList();
    return IntStream.range(0, stretches.get(0).get(0).values().length)
        .mapToObj(channel -> of(stretches, channel, rateHz))
        .toList();
  }

  private static ChannelNorms of(List<List<Tick.Sample>> stretches, int channel, double rateHz) {
    DoubleStream.Builder jumps = DoubleStream.builder();
    IntStream.Builder repeats = IntStream.builder();
    DoubleStream.Builder powers = DoubleStream.builder();
    for (List<Tick.Sample> samples : stretches) {
      int repeat = 0;
      for (int i = 1; i < samples.size(); i++) {
        double power = samples.get(i).changePower(channel);
        powers.add(power);
        repeat++;
        if (power > 0) {
          jumps.add(
              Math.abs(samples.get(i).values()[channel] - samples.get(i - 1).values()[channel]));
          repeats.add(repeat);
          repeat = 0;
        }
      }
      repeats.add(repeat + 1);
    }
    double[] sizes = jumps.build().sorted().toArray();
    if (sizes.length == 0) {
      double least =
          LEAST_CHANGE * Math.max(1, Math.abs(stretches.get(0).get(0).values()[channel]));
      return new ChannelNorms(least, OptionalInt.empty(), least);
    }
    // The floor must not follow one wild value, so the powers are capped as the jumps are.
    double[] sortedPowers = powers.build().sorted().toArray();
    double cap = Math.max(quantile(sortedPowers), Math.pow(quantile(sizes), 2));
    double meanPower =
        Arrays.stream(sortedPowers).map(p -> Math.min(p, cap)).average().orElseThrow();
    return new ChannelNorms(
        JUMP_FACTOR * quantile(sizes),
        maxRepeat(repeats.build().sorted().toArray(), sizes.length, rateHz),
        Math.max(Float.MIN_NORMAL, ROUGHNESS_FLOOR * Math.sqrt(meanPower)));
  }

  /** {@code repeats} are the ticks from each change to the next, ascending. */
  private static OptionalInt maxRepeat(int[] repeats, int changes, double rateHz) {
    int usual = repeats[repeats.length / 2];
    int longest = repeats[repeats.length - 1];
    boolean rests =
        usual > Math.max(1, rateHz)
            || changes < MIN_CHANGES
            || longest > Math.max(REST_SECONDS * rateHz, INTERVALS_PER_REST * usual);
    return rests
        ? OptionalInt.empty()
        : OptionalInt.of((int) Math.max(LEAST_FREEZE_SECONDS * rateHz, FREEZE_FACTOR * longest));
  }

  private static double quantile(double[] sorted) {
    return sorted[(int) ((sorted.length - 1) * JUMP_QUANTILE)];
  }
}
