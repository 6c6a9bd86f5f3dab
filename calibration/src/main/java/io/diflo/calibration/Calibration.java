package io.diflo.calibration;

/**
 * A stop rule with its thresholds. They never move while a robot runs: a threshold that adapts can
 * absorb a slow fault.
 *
 * @param fastThreshold the conformal threshold of the fast median
 * @param slowThreshold the conformal threshold of the slow median
 */
public record Calibration(
    StopRule rule,
    double fastThreshold,
    double slowThreshold,
    Margins margins,
    FalseStopBound bound) {

  public Calibration {
    if (!(fastThreshold > 0 && slowThreshold > 0)) {
      throw new IllegalArgumentException("thresholds must be positive");
    }
  }

  /** The same thresholds under other margins. */
  public Calibration withMargins(Margins others) {
    return new Calibration(rule, fastThreshold, slowThreshold, others, bound);
  }

  /** The fast median above which the robot stops. */
  public double fastLimit() {
    return fastThreshold * margins.fast();
  }

  /** The slow median above which the robot stops. */
  public double slowLimit() {
    return slowThreshold * margins.slow();
  }
}
