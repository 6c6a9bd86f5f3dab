package io.diflo.node.monitor;

import io.diflo.calibration.Calibration;
import io.diflo.calibration.RiskMeter;
import io.diflo.calibration.Scores;
import io.diflo.calibration.Threshold;

/**
 * The warning before a stop. It comes on when a statistic passes its conformal threshold, below the
 * margin that a stop needs. So {@link Calibration#bound} bounds how often normal running raises it.
 */
final class CautionMeter {
  /** A statistic that hovers at its threshold must not make a robot brake and speed up in turn. */
  private static final double HOLD_SECONDS = 2;

  private final RiskMeter withoutMargins;
  private final long holdTicks;
  private long ticksLeft;

  CautionMeter(Calibration stop, double rateHz) {
    withoutMargins =
        new RiskMeter(stop.with(stop.thresholds().stream().map(Threshold::withoutMargin).toList()));
    holdTicks = (long) Math.ceil(HOLD_SECONDS * rateHz);
  }

  void add(Scores scores) {
    boolean above = withoutMargins.add(scores).filter(risk -> risk.value() > 1).isPresent();
    ticksLeft = above ? holdTicks : Math.max(0, ticksLeft - 1);
  }

  boolean isOn() {
    return ticksLeft > 0;
  }
}
