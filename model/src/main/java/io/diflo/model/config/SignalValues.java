package io.diflo.model.config;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Statistics of one signal's values over some runs, in memory that their length does not change.
 */
final class SignalValues {
  private static final int CHANGES_FOR_A_TREND = 10;
  private static final double MIN_SHARE_COUNTING_UP = 0.9;
  static final int MAX_LEVELS = 12;

  private final DoubleSummaryStatistics finite = new DoubleSummaryStatistics();
  private final DoubleSummaryStatistics steps = new DoubleSummaryStatistics();
  private final Set<Double> levels = new HashSet<>();
  private final List<RunSample.Summary> runs = new ArrayList<>();
  private RunSample run = new RunSample();
  private RunSample longestRun = run;
  private boolean integral = true;
  private double sumOfSquares;
  private double sumOfSquaredSteps;
  private long notFinite;
  private long rises;
  private long falls;
  private double previous;

  void add(double value) {
    if (!Double.isFinite(value)) {
      notFinite++;
      return;
    }
    if (run.count() > 0) {
      double step = value - previous;
      rises += step > 0 ? 1 : 0;
      falls += step < 0 ? 1 : 0;
      steps.accept(Math.abs(step));
      sumOfSquaredSteps += step * step;
    }
    finite.accept(value);
    run.add(value);
    integral &= value == Math.rint(value);
    if (hasFewLevels() && (levels.isEmpty() || Double.compare(value, previous) != 0)) {
      levels.add(value);
    }
    sumOfSquares += value * value;
    previous = value;
  }

  void endRun() {
    if (run.count() > 0) {
      runs.add(run.summary());
    }
    longestRun = run.count() > longestRun.count() ? run : longestRun;
    run = new RunSample();
  }

  long count() {
    return notFinite + finite.getCount();
  }

  double shareNotFinite() {
    return (double) notFinite / count();
  }

  double range() {
    return finite.getMax() - finite.getMin();
  }

  double mean() {
    return finite.getAverage();
  }

  double meanSquare() {
    return sumOfSquares / finite.getCount();
  }

  double meanStep() {
    return steps.getAverage();
  }

  boolean changesSign() {
    return finite.getMin() < 0 && finite.getMax() > 0;
  }

  boolean isIntegral() {
    return integral;
  }

  boolean hasFewLevels() {
    return levels.size() <= MAX_LEVELS;
  }

  /** Whether it keeps within one turn, from 0 or from minus a half, and jumps across most of it. */
  boolean wrapsAt(double fullTurn) {
    double slack = 1.001;
    boolean centred = Math.max(-finite.getMin(), finite.getMax()) <= slack * fullTurn / 2;
    boolean positive = finite.getMin() >= 0 && finite.getMax() <= slack * fullTurn;
    return (centred || positive) && steps.getMax() > 0.8 * fullTurn;
  }

  boolean isConstantInEachRun() {
    return rises + falls == 0;
  }

  boolean movesOneWay() {
    return Math.min(rises, falls) == 0 && rises + falls >= CHANGES_FOR_A_TREND;
  }

  /** As a counter does, which falls only when it wraps. */
  boolean mostlyRises() {
    return rises >= Math.max(CHANGES_FOR_A_TREND, MIN_SHARE_COUNTING_UP * (rises + falls));
  }

  /** Whether its correlation with its own last value is under a half. */
  boolean isMostlyNoise() {
    return sumOfSquaredSteps / steps.getCount() > Math.pow(deviationWithinRuns(), 2);
  }

  int runCount() {
    return runs.size();
  }

  double deviationWithinRuns() {
    return Math.sqrt(runs.stream().mapToDouble(RunSample.Summary::variance).average().orElse(0));
  }

  /** The standard deviation of the runs' means. */
  double deviationBetweenRuns() {
    return Math.sqrt(
        RunSample.variance(runs.stream().mapToDouble(RunSample.Summary::mean).toArray()));
  }

  /** How often it crosses its mean in the median run. */
  int crossings() {
    int[] sorted = runs.stream().mapToInt(RunSample.Summary::crossings).sorted().toArray();
    return sorted.length == 0 ? 0 : sorted[sorted.length / 2];
  }

  RunSample longestRun() {
    return longestRun;
  }
}
