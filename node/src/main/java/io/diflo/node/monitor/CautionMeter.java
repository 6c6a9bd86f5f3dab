package io.diflo.node.monitor;

import io.diflo.calibration.Calibration;

/**
 * The warning before a stop. It comes on when a statistic passes its conformal threshold, below the
 * margin that a stop needs. So {@link Calibration#bound} bounds how often normal running raises it.
 */
final class CautionMeter {
  /** A statistic that hovers at its threshold must not make a robot brake and speed up in turn. */
  private static final double HOLD_SECONDS = 2;

  private final long holdTicks;
  private long ticksLeft;

  CautionMeter(double rateHz) {
    holdTicks = (long) Math.ceil(HOLD_SECONDS * rateHz);
  }

  void add(double riskWithoutMargins) {
    ticksLeft = riskWithoutMargins > 1 ? holdTicks : Math.max(0, ticksLeft - 1);
  }

  boolean isOn() {
    return ticksLeft > 0;
  }
}
