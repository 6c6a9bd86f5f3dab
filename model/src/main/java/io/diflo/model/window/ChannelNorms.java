package io.diflo.model.window;

import io.diflo.model.signal.Series;
import io.diflo.model.signal.Stretch;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Queue;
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
    List<Stretch> stretches = runs.stream().flatMap(run -> run.stretches().stream()).toList();
    return IntStream.range(0, stretches.get(0).channels())
        .mapToObj(channel -> of(stretches, channel, rateHz))
        .toList();
  }

  private static ChannelNorms of(List<Stretch> stretches, int channel, double rateHz) {
    int steps = stretches.stream().mapToInt(stretch -> stretch.size() - 1).sum();
    double[] powers = new double[steps];
    double[] jumps = new double[steps];
    int[] repeats = new int[steps + stretches.size()];
    int step = 0;
    int changes = 0;
    int intervals = 0;
    for (Stretch samples : stretches) {
      for (int i = 1; i < samples.size(); i++, step++) {
        powers[step] = samples.changePower(i, channel);
        repeats[intervals]++;
        if (powers[step] > 0) {
          jumps[changes++] = Math.abs(samples.value(i, channel) - samples.value(i - 1, channel));
          intervals++;
        }
      }
      repeats[intervals++]++;
    }
    if (changes == 0) {
      double least = LEAST_CHANGE * Math.max(1, Math.abs(stretches.get(0).value(0, channel)));
      return new ChannelNorms(least, OptionalInt.empty(), least);
    }
    // The floor must not follow one wild value, so the powers are capped as the jumps are.
    double jump = quantile(jumps, changes);
    double cap = Math.max(quantile(powers, steps), Math.pow(jump, 2));
    double meanPower = Arrays.stream(powers).map(p -> Math.min(p, cap)).average().orElseThrow();
    Arrays.sort(repeats, 0, intervals);
    return new ChannelNorms(
        JUMP_FACTOR * jump,
        maxRepeat(repeats[intervals / 2], repeats[intervals - 1], changes, rateHz),
        Math.max(Float.MIN_NORMAL, ROUGHNESS_FLOOR * Math.sqrt(meanPower)));
  }

  /** {@code usual} and {@code longest} are of the ticks from each change to the next. */
  private static OptionalInt maxRepeat(int usual, int longest, int changes, double rateHz) {
    boolean rests =
        usual > Math.max(1, rateHz)
            || changes < MIN_CHANGES
            || longest > Math.max(REST_SECONDS * rateHz, INTERVALS_PER_REST * usual);
    return rests
        ? OptionalInt.empty()
        : OptionalInt.of((int) Math.max(LEAST_FREEZE_SECONDS * rateHz, FREEZE_FACTOR * longest));
  }

  /** Of the first {@code count} values. So few lie above it that a sort would be a waste. */
  private static double quantile(double[] values, int count) {
    int fromTheTop = count - (int) ((count - 1) * JUMP_QUANTILE);
    Queue<Double> largest = new PriorityQueue<>();
    for (int i = 0; i < count; i++) {
      if (largest.size() < fromTheTop) {
        largest.add(values[i]);
      } else if (values[i] > largest.element()) {
        largest.remove();
        largest.add(values[i]);
      }
    }
    return largest.element();
  }
}
