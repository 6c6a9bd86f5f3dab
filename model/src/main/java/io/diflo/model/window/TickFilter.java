package io.diflo.model.window;

import io.diflo.model.signal.Tick;
import java.util.function.UnaryOperator;

/** Filters one stream of ticks: a frozen channel is a gap, and a wild value is dropped. */
public final class TickFilter implements UnaryOperator<Tick> {
  private final FreezeCheck freezes;
  private final SpikeFilter spikes;

  TickFilter(FreezeCheck freezes, SpikeFilter spikes) {
    this.freezes = freezes;
    this.spikes = spikes;
  }

  /** A filter that goes on from where {@code other} stands, and leaves that as it is. */
  public TickFilter(TickFilter other) {
    this(new FreezeCheck(other.freezes), new SpikeFilter(other.spikes));
  }

  @Override
  public Tick apply(Tick tick) {
    return spikes.apply(freezes.apply(tick));
  }
}
