package io.diflo.model.window;

import io.diflo.model.signal.Channel;
import io.diflo.model.signal.Tick;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Keeps one wild message from the model, whose averages would remember it for seconds. A value that
 * jumps farther than its channel does in normal runs waits for a second opinion: the channel's next
 * message, or a jump on another topic. So a real impact is seen a message later at most.
 */
final class SpikeFilter implements UnaryOperator<Tick> {
  /** A channel that is wild more often than this is broken, and the model must see it. */
  private static final double QUIET_SECONDS = 1;

  private final double[] maxJumps;
  private final List<String> topics;
  private final long quietTicks;
  private final long[] ticksSinceJump;
  private final boolean[] withheld;
  private double[] lastValues = {};
  private double[] lastPowers = {};

  SpikeFilter(List<Channel> channels, List<ChannelNorms> norms, double rateHz) {
    // A command or a mode may step at any time, and is never wild.
    maxJumps =
        IntStream.range(0, norms.size())
            .mapToDouble(
                c ->
                    channels.get(c).control().isEmpty()
                        ? norms.get(c).maxJump()
                        : Double.POSITIVE_INFINITY)
            .toArray();
    // The columns of a table come in one message.
    topics = channels.stream().map(c -> c.source().map(Channel.Source::topic).orElse("")).toList();
    quietTicks = (long) Math.max(2, QUIET_SECONDS * rateHz);
    ticksSinceJump = new long[norms.size()];
    Arrays.fill(ticksSinceJump, quietTicks);
    withheld = new boolean[norms.size()];
  }

  SpikeFilter(SpikeFilter other) {
    maxJumps = other.maxJumps;
    topics = other.topics;
    quietTicks = other.quietTicks;
    ticksSinceJump = other.ticksSinceJump.clone();
    withheld = other.withheld.clone();
    lastValues = other.lastValues;
    lastPowers = other.lastPowers;
  }

  @Override
  public Tick apply(Tick tick) {
    if (tick instanceof Tick.Gap) {
      lastValues = new double[0];
      Arrays.fill(withheld, false);
    }
    if (!(tick instanceof Tick.Sample sample) || maxJumps.length == 0) {
      return tick;
    }
    Tick.Sample passed = lastValues.length == 0 ? sample : filter(sample);
    lastValues = passed.values();
    lastPowers = passed.changePowers();
    return passed;
  }

  private Tick.Sample filter(Tick.Sample sample) {
    boolean confirmed = isOnSeveralTopics(sample);
    double[] values = sample.values().clone();
    double[] powers = sample.changePowers().clone();
    for (int c = 0; c < values.length; c++) {
      boolean jumps = jumps(sample, c);
      boolean wasWithheld = withheld[c];
      boolean stillWaiting = wasWithheld && !sample.hasMessage(c);
      withheld[c] = jumps && !confirmed && (stillWaiting || ticksSinceJump[c] >= quietTicks);
      ticksSinceJump[c] = jumps ? 0 : ticksSinceJump[c] + 1;
      if (withheld[c]) {
        values[c] = lastValues[c];
      }
      // The way back from a wild value is as large a change as the way there.
      if (withheld[c] || (wasWithheld && !jumps)) {
        powers[c] = lastPowers[c];
      }
    }
    return new Tick.Sample(sample.at(), values, powers, sample.imputation());
  }

  /** Whether more than one topic has a channel that jumps, or that is waiting after a jump. */
  private boolean isOnSeveralTopics(Tick.Sample sample) {
    int first = -1;
    for (int c = 0; c < withheld.length; c++) {
      if (jumps(sample, c) || withheld[c]) {
        first = first < 0 ? c : first;
        if (!topics.get(c).equals(topics.get(first))) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean jumps(Tick.Sample sample, int channel) {
    return Math.abs(sample.values()[channel] - lastValues[channel]) > maxJumps[channel];
  }
}
