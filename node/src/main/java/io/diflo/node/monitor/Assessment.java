package io.diflo.node.monitor;

import io.diflo.model.signal.Moment;
import java.util.Optional;

/**
 * The monitor's verdict on one tick, and the scores behind it.
 *
 * @param stop empty for the all-clear
 * @param reading empty if the tick gave no window
 */
public record Assessment(Moment at, Optional<Stop> stop, Optional<ScoredWindow> reading) {
  /** The same tick under another verdict. */
  public Assessment with(Optional<Stop> verdict) {
    return new Assessment(at, verdict, reading);
  }
}
