package io.diflo.cli.report;

import io.diflo.model.distribution.Distribution;
import io.diflo.node.monitor.ScoredWindow;
import java.util.Optional;

/**
 * A window whose prediction goes on the page.
 *
 * @param trusted whether the verdict was clear
 * @param banded whether its bands and samples go there too
 */
record Horizon(
    double seconds, long stampNanos, boolean trusted, boolean banded, ScoredWindow reading) {

  Horizon withBands() {
    return new Horizon(seconds, stampNanos, trusted, true, reading);
  }

  /** The first call on a banded horizon is a solve, which needs the forecaster open. */
  Optional<Distribution> distribution() {
    return banded ? reading.distribution().get() : Optional.empty();
  }
}
