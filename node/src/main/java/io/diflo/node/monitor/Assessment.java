package io.diflo.node.monitor;

import io.diflo.model.signal.Moment;
import java.util.Optional;

/**
 * The monitor's verdict on one tick, and the scores behind it.
 *
 * @param stop empty for the all-clear
 * @param reading empty if the tick gave no window
 * @param caution whether the scores have lately been near a stop
 */
public record Assessment(
    Moment at, Optional<Stop> stop, Optional<ScoredWindow> reading, boolean caution) {
  /** An assessment without caution. */
  public Assessment(Moment at, Optional<Stop> stop, Optional<ScoredWindow> reading) {
    this(at, stop, reading, false);
  }

  /** The same tick under another verdict. */
  public Assessment with(Optional<Stop> verdict) {
    return new Assessment(at, verdict, reading, caution);
  }
}
