package io.diflo.node.monitor;

import io.diflo.model.signal.Nanos;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Tells a person's requests on one topic from those of a publisher left running, by their timing. A
 * request is a repetition if it follows the last within 2 s, or at the same interval as the last
 * did. A person who tries again keeps neither pattern up.
 */
final class OperatorRequests {
  private static final long MIN_QUIET_NANOS = Nanos.of(2);
  private static final long MAX_QUIET_NANOS = Nanos.of(30);

  /** Two intervals are the same if they differ by less than this share. */
  private static final double JITTER_SHARE = 0.1;

  /**
   * A second message shows no period yet. It is suspect if the first came before the stop, and no
   * longer ago than this, which covers publishers down to 0.1 Hz.
   */
  private static final long SUSPECT_NANOS = Nanos.of(12);

  private OptionalLong lastNanos = OptionalLong.empty();
  private long lastIntervalNanos;
  private boolean lastWasPeriodic;
  private boolean lastPredatesStop;
  private long quietNanos = MIN_QUIET_NANOS;

  /** The requests so far cannot have been meant for the stop that has just been announced. */
  void markNewStop() {
    lastPredatesStop = true;
  }

  /** Takes the next request. If it is a repetition, says so, and what to do instead. */
  Optional<String> add(long steadyNanos) {
    OptionalLong before = lastNanos;
    boolean spansStop = lastPredatesStop;
    lastNanos = OptionalLong.of(steadyNanos);
    lastPredatesStop = false;
    if (before.isEmpty()) {
      return Optional.empty();
    }
    long intervalNanos = steadyNanos - before.getAsLong();
    boolean periodic = Math.abs(intervalNanos - lastIntervalNanos) < JITTER_SHARE * intervalNanos;
    boolean tooSoon = intervalNanos < quietNanos;
    if (periodic && lastWasPeriodic) {
      // The period is established. Only a missed beat ends it, so a delayed message is no person.
      quietNanos = Math.max(MIN_QUIET_NANOS, Math.min(MAX_QUIET_NANOS, intervalNanos * 3 / 2));
    } else if (!tooSoon) {
      quietNanos = MIN_QUIET_NANOS;
    }
    lastIntervalNanos = intervalNanos;
    lastWasPeriodic = periodic;
    if (!(tooSoon || periodic || (spansStop && intervalNanos < SUSPECT_NANOS))) {
      return Optional.empty();
    }
    return Optional.of(
        String.format(
            Locale.ROOT,
            "the message repeats, as from a publisher left running; send it once, after %.0f s"
                + " without one",
            Math.ceil(Nanos.toSeconds(quietNanos))));
  }
}
