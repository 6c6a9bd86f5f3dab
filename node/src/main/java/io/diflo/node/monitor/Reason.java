package io.diflo.node.monitor;

import java.util.Locale;

/** Why the robot is stopped. */
public enum Reason {
  WARMING_UP,
  EXTRAPOLATION,
  STALE_INPUT,
  INVALID_INPUT,
  CLOCK,
  OVERRUN,
  INTERNAL_ERROR,
  SHUTDOWN;

  /** Whether such a stop is always latched. {@link Stop#latched} says it of any one stop. */
  public boolean latches() {
    return this == EXTRAPOLATION || this == INTERNAL_ERROR;
  }

  /** The name on topics and in output, such as {@code stale_input}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
