package io.diflo.node.replay;

import io.diflo.node.monitor.Stop;
import java.util.List;
import java.util.Optional;

/**
 * What the monitor would have done during a recording. Times are seconds from its start.
 *
 * @param armedSeconds when the hold at the start ended, with the first risk
 * @param endSeconds the time of the last tick
 * @param watchedSeconds the time between the two, less the gaps, in which there was no risk
 * @param stops every stop after the hold at the start
 * @param longHold the hold at the start, if it lasted far longer than a warm-up. Nothing was
 *     watched meanwhile, so the run is not clean even without stops
 */
public record Outcome(
    String recording,
    double armedSeconds,
    double endSeconds,
    double watchedSeconds,
    double peakRisk,
    List<Event> stops,
    Optional<Event> longHold) {

  /** A stop, and when it was raised. */
  public record Event(double seconds, Stop stop) {}

  public Outcome {
    stops = List.copyOf(stops);
  }
}
