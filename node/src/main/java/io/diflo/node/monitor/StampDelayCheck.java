package io.diflo.node.monitor;

import io.diflo.model.signal.Nanos;
import java.util.Locale;
import java.util.Optional;

/**
 * Measures how far one topic's stamps lag behind the receiver's clock. Without it, messages that
 * all come two seconds late would look perfect, and the verdict would be about the past.
 *
 * <p>A topic whose first stamp is over a minute off is on another clock, as a played recording's
 * is. Its delay then counts from the smallest offset seen. That baseline never grows, so no growth
 * of the delay, however large, can pass for a new clock.
 */
final class StampDelayCheck {
  private static final long OTHER_CLOCK_NANOS = Nanos.of(60);

  /** The year 2001. A simulator counts from zero, and never gets there. */
  private static final long EARLIEST_WALL_NANOS = 1_000_000_000_000_000_000L;

  private final String topic;
  private boolean heard;

  /** Zero, for good, once the topic is known to be on the receiver's clock. */
  private long baselineNanos;

  private boolean looksSimulated;

  StampDelayCheck(String topic) {
    this.topic = topic;
  }

  /** The delay of the topic's next message, which is negative if its stamp is in the future. */
  long delayNanos(long stampNanos, long clockNanos) {
    long offsetNanos = clockNanos - stampNanos;
    if (!heard || (isOnOtherClock() && offsetNanos < baselineNanos)) {
      baselineNanos = Math.abs(offsetNanos) > OTHER_CLOCK_NANOS ? offsetNanos : 0;
    }
    heard = true;
    looksSimulated = stampNanos < EARLIEST_WALL_NANOS && clockNanos >= EARLIEST_WALL_NANOS;
    return offsetNanos - baselineNanos;
  }

  /** The detail of a stop for that delay. */
  String describe(long delayNanos) {
    String seconds = String.format(Locale.ROOT, "%.2f s", Nanos.toSeconds(Math.abs(delayNanos)));
    if (isOnOtherClock()) {
      return "stamps on %s have fallen %s behind since the start, over max_input_delay%s"
          .formatted(topic, seconds, looksSimulated ? ": set use_sim_time:=true" : "");
    }
    return delayNanos > 0
        ? "stamps on %s are %s old, over max_input_delay: it is late, or the clocks differ"
            .formatted(topic, seconds)
        : "stamps on %s are %s in the future, over max_input_delay: the clocks differ"
            .formatted(topic, seconds);
  }

  /** A warning if the topic is on another clock. */
  Optional<String> warning() {
    if (!isOnOtherClock()) {
      return Optional.empty();
    }
    String cause =
        looksSimulated
            ? "look simulated, and this node is on the wall clock: set use_sim_time:=true"
            : "are over a minute from this node's clock, as a recording's are";
    return Optional.of(
        "stamps on "
            + topic
            + " "
            + cause
            + ". A delay that was there from the start goes unnoticed");
  }

  private boolean isOnOtherClock() {
    return baselineNanos != 0;
  }
}
