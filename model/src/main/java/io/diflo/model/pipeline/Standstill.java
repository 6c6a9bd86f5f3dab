package io.diflo.model.pipeline;

import io.diflo.model.signal.Series;
import io.diflo.model.signal.Tick;
import io.diflo.model.window.FeatureLayout;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A robot that never stood still in training looks novel once stopped, and cannot be reset. */
final class Standstill {
  private static final Pattern SPEED =
      Pattern.compile("twist|vel|speed|\\b(v[xyz]|dq\\d*)\\b", Pattern.CASE_INSENSITIVE);
  private static final double SECONDS = 0.3;

  /** Of a channel's radius. Noisy speeds never reach zero, so their mean is judged. */
  private static final double NEAR_ZERO = 0.15;

  private Standstill() {}

  /** True only if some channels are named as speeds, and they are never near zero together. */
  static boolean isMissingFrom(List<Series> runs, FeatureLayout layout) {
    int[] speeds =
        IntStream.range(0, layout.channelCount())
            .filter(c -> SPEED.matcher(layout.inputs().channels().get(c).name()).find())
            .toArray();
    int span = (int) Math.ceil(SECONDS * layout.windowSpec().rateHz());
    for (Series run : runs) {
      List<Tick.Sample> samples = run.samples();
      for (int from = 0; from + span <= samples.size(); from += span) {
        List<Tick.Sample> slice = samples.subList(from, from + span);
        if (IntStream.of(speeds).allMatch(c -> isNearZero(slice, c, layout))) {
          return false;
        }
      }
    }
    return speeds.length > 0;
  }

  private static boolean isNearZero(List<Tick.Sample> slice, int channel, FeatureLayout layout) {
    double mean = slice.stream().mapToDouble(s -> s.values()[channel]).average().orElseThrow();
    return Math.abs(mean) <= NEAR_ZERO * layout.scaling().ranges().get(channel).radius();
  }
}
