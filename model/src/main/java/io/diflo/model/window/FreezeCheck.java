package io.diflo.model.window;

import io.diflo.model.signal.Tick;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/**
 * Makes a gap of each sample in which a channel has repeated, bit for bit, for far longer than it
 * did in the normal runs. A driver that republishes an old value looks fresh by its stamps.
 */
final class FreezeCheck implements UnaryOperator<Tick> {
  private final FeatureLayout layout;
  private final List<ChannelNorms> norms;
  private final long[] repeatTicks;

  FreezeCheck(FeatureLayout layout) {
    this.layout = layout;
    norms = layout.norms();
    repeatTicks = new long[norms.size()];
  }

  FreezeCheck(FreezeCheck other) {
    layout = other.layout;
    norms = other.norms;
    repeatTicks = other.repeatTicks.clone();
  }

  @Override
  public Tick apply(Tick tick) {
    if (!(tick instanceof Tick.Sample sample)) {
      return tick;
    }
    int frozen = -1;
    for (int c = repeatTicks.length - 1; c >= 0; c--) {
      repeatTicks[c] = sample.changePower(c) > 0 ? 0 : repeatTicks[c] + 1;
      frozen =
          repeatTicks[c] > norms.get(c).maxRepeatTicks().orElse(Integer.MAX_VALUE) ? c : frozen;
    }
    return frozen < 0 ? tick : new Tick.Gap(tick.at(), Tick.Cause.STALE, detail(frozen));
  }

  private String detail(int channel) {
    return String.format(
        Locale.ROOT,
        "%s has repeated one value for over %.2f s, and it never rested in training",
        layout.inputs().channels().get(channel).name(),
        norms.get(channel).maxRepeatTicks().orElseThrow() / layout.windowSpec().rateHz());
  }
}
