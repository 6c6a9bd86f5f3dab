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

  private final List<ChannelNorms> norms;
  private final List<Channel> channels;
  private final List<String> topics;
  private final long quietTicks;
  private final long[] ticksSinceJump;
  private final boolean[] withheld;
  private double[] lastValues = {};
  private double[] lastPowers = {};

  SpikeFilter(List<Channel> channels, List<ChannelNorms> norms, double rateHz) {
    this.norms = norms;
    this.channels = channels;
    // The columns of a table come in one message.
    topics = channels.stream().map(c -> c.source().map(Channel.Source::topic).orElse("")).toList();
    quietTicks = (long) Math.max(2, QUIET_SECONDS * rateHz);
    ticksSinceJump = new long[norms.size()];
    Arrays.fill(ticksSinceJump, quietTicks);
    withheld = new boolean[norms.size()];
  }

  @Override
  public Tick apply(Tick tick) {
    if (tick instanceof Tick.Gap) {
      lastValues = new double[0];
      Arrays.fill(withheld, false);
    }
    if (!(tick instanceof Tick.Sample sample) || norms.isEmpty()) {
      return tick;
    }
    Tick.Sample passed = lastValues.length == 0 ? sample : filter(sample);
    lastValues = passed.values();
    lastPowers = passed.changePowers();
    return passed;
  }

  private Tick.Sample filter(Tick.Sample sample) {
    boolean confirmed =
        IntStream.range(0, withheld.length)
                .filter(c -> jumps(sample, c) || withheld[c])
                .mapToObj(topics::get)
                .distinct()
                .count()
            > 1;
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

  /** A command or a mode may step at any time, and is never wild. */
  private boolean jumps(Tick.Sample sample, int channel) {
    return channels.get(channel).control().isEmpty()
        && Math.abs(sample.values()[channel] - lastValues[channel]) > norms.get(channel).maxJump();
  }
}
