package io.diflo.node.live;

import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.Stop;
import java.util.Optional;

/** Finds where stops begin and end in the announcements, which mostly repeat one another. */
final class Transitions {
  /** What one announcement has changed. */
  enum Change {
    NONE,
    LATCHED_STOP,
    /** A stop that ends by itself has begun, or has another reason now. */
    PASSING_STOP,
    OVERRIDE_END,
    CLEAR
  }

  private Optional<Stop> latch;
  private Optional<Reason> reason;
  private boolean overridden;

  /** {@code first} is the stop that the node starts with. */
  Transitions(Stop first) {
    latch = Optional.of(first).filter(Stop::latched);
    reason = Optional.of(first.reason());
  }

  Change follow(Announcement announcement) {
    Optional<Stop> cause = announcement.verdict().cause();
    boolean otherReason = !cause.map(Stop::reason).equals(reason);
    boolean overrideEnded = overridden && !announcement.verdict().isOverridden();
    reason = cause.map(Stop::reason);
    overridden = announcement.verdict().isOverridden();
    if (cause.isEmpty()) {
      latch = Optional.empty();
      return otherReason ? Change.CLEAR : Change.NONE;
    }
    Stop stop = cause.get();
    // An overrun only covers an overridden latch, which is there again afterwards.
    if (!stop.latched() || (stop.reason() == Reason.OVERRUN && latch.isPresent())) {
      return otherReason && stop.reason() != Reason.WARMING_UP ? Change.PASSING_STOP : Change.NONE;
    }
    if (latch.filter(old -> isSame(old, stop)).isPresent()) {
      return overrideEnded ? Change.OVERRIDE_END : Change.NONE;
    }
    latch = cause;
    return Change.LATCHED_STOP;
  }

  /** A latched stop keeps its detail, and gains its blame. */
  static boolean isSame(Stop one, Stop other) {
    return one.reason() == other.reason() && one.detail().equals(other.detail());
  }
}
