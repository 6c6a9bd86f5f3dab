package io.diflo.node.monitor;

import java.util.List;

/**
 * A verdict that the robot must not move.
 *
 * @param detail the cause, for people
 * @param blame the channels behind an extrapolation, the likeliest first
 * @param latched whether it outlasts its cause, until a reset
 */
public record Stop(Reason reason, String detail, List<String> blame, boolean latched) {
  public Stop {
    blame = List.copyOf(blame);
  }

  /** A stop that is latched if its reason always is. */
  public Stop(Reason reason, String detail, List<String> blame) {
    this(reason, detail, blame, reason.latches());
  }

  public Stop(Reason reason, String detail) {
    this(reason, detail, List.of());
  }

  /** This stop, held until a reset whatever its reason. */
  public Stop asLatched() {
    return new Stop(reason, detail, blame, true);
  }

  @Override
  public String toString() {
    return reason
        + ": "
        + detail
        + (blame.isEmpty() ? "" : "; look at " + String.join(", ", blame));
  }
}
