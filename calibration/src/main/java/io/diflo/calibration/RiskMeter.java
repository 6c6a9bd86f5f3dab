package io.diflo.calibration;

import java.util.OptionalDouble;

/**
 * Applies a calibration to scores as they come. Above a risk of 1, the robot stops. It knows
 * nothing of gaps: the medians keep their scores across one, or a flaky sensor would hide a lasting
 * fault.
 */
public final class RiskMeter {
  private final Calibration calibration;
  private final RunningMedian fast;
  private final RunningMedian slow;
  private int scoresUntilArmed;

  public RiskMeter(Calibration calibration) {
    this.calibration = calibration;
    fast = new RunningMedian(calibration.rule().fastTicks());
    slow = new RunningMedian(calibration.rule().slowTicks());
    scoresUntilArmed = calibration.rule().fastTicks();
  }

  /**
   * The larger of the two medians, each over the level at which it stops the robot. There is none
   * until the fast median is first full. No evidence is lost by that: while the medians fill, they
   * only rise.
   *
   * @param score finite, and not negative
   */
  public OptionalDouble add(double score) {
    double risk =
        Math.max(
            fast.add(score) / calibration.fastLimit(), slow.add(score) / calibration.slowLimit());
    scoresUntilArmed = Math.max(0, scoresUntilArmed - 1);
    return scoresUntilArmed > 0 ? OptionalDouble.empty() : OptionalDouble.of(risk);
  }

  /** How many scores it takes for a sudden fault to show in the risk. */
  public int scoresToFirstRisk() {
    return calibration.rule().fastTicks();
  }

  /** How many scores it takes for any lasting fault to show in the risk. */
  public int scoresToComplete() {
    return Math.max(calibration.rule().fastTicks(), calibration.rule().slowTicks());
  }
}
