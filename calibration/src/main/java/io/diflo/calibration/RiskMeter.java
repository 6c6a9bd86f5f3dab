package io.diflo.calibration;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;

/**
 * Applies a calibration to scores as they come. It knows nothing of gaps: the statistics keep their
 * state across one, or a flaky sensor would hide a lasting fault.
 */
public final class RiskMeter {
  private final List<Threshold> thresholds;
  private final List<RunningStatistic> statistics;
  private final IntSummaryStatistics spans;
  private int scoresUntilArmed;
  private double riskWithoutMargins;

  public RiskMeter(Calibration calibration) {
    thresholds = calibration.thresholds();
    statistics = thresholds.stream().map(Threshold::start).toList();
    spans = thresholds.stream().mapToInt(t -> t.statistic().ticks()).summaryStatistics();
    scoresUntilArmed = scoresToFirstRisk();
  }

  /** A meter that goes on from where {@code other} stands, and leaves that as it is. */
  public RiskMeter(RiskMeter other) {
    thresholds = other.thresholds;
    statistics = other.statistics.stream().map(RunningStatistic::copy).toList();
    spans = other.spans;
    scoresUntilArmed = other.scoresUntilArmed;
    riskWithoutMargins = other.riskWithoutMargins;
  }

  /**
   * The risk after these scores. There is none until the shortest statistic is first full, unless
   * it is above 1 before that.
   */
  public Optional<Risk> add(Scores scores) {
    Risk highest = new Risk(0, thresholds.get(0).statistic(), 0);
    riskWithoutMargins = 0;
    for (int i = 0; i < thresholds.size(); i++) {
      Threshold threshold = thresholds.get(i);
      double[] values = statistics.get(i).add(scores);
      for (int c = 0; c < threshold.limits().size(); c++) {
        double ratio = values[c] / threshold.limits().get(c);
        if (ratio > highest.value()) {
          highest = new Risk(ratio, threshold.statistic(), c);
        }
        if (ratio * threshold.margin() > riskWithoutMargins) {
          riskWithoutMargins = ratio * threshold.margin();
        }
      }
    }
    scoresUntilArmed = Math.max(0, scoresUntilArmed - 1);
    return scoresUntilArmed == 0 || highest.value() > 1 ? Optional.of(highest) : Optional.empty();
  }

  /** The highest ratio of any statistic to its conformal threshold, after the last scores. */
  public double riskWithoutMargins() {
    return riskWithoutMargins;
  }

  /** How many scores it takes for a sudden fault to show in the risk. */
  public int scoresToFirstRisk() {
    return spans.getMin();
  }

  /** How many scores it takes for any lasting fault to show in the risk. */
  public int scoresToComplete() {
    return spans.getMax();
  }
}
