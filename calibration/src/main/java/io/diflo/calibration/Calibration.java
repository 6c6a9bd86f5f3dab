package io.diflo.calibration;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;

/**
 * The statistics that stop a robot, each with its limits. They never move while it runs: a
 * threshold that adapts can absorb a slow fault.
 *
 * @param crossCheck empty for a calibration of format 1
 */
public record Calibration(
    List<Threshold> thresholds, FalseStopBound bound, Optional<CrossCheck> crossCheck) {
  public Calibration {
    thresholds = List.copyOf(thresholds);
    if (thresholds.isEmpty()) {
      throw new IllegalArgumentException("without a threshold, nothing would stop the robot");
    }
  }

  /** The same calibration with other thresholds, such as a part of these. */
  public Calibration with(List<Threshold> others) {
    return new Calibration(others, bound, crossCheck);
  }

  /**
   * The same calibration, but one that does not stop {@code run} at the times that {@code seconds}
   * accepts. Only the limits that it passes there rise, each on its own channel.
   */
  public Calibration tolerating(ScoredRun run, DoublePredicate seconds) {
    List<RunningStatistic> running = thresholds.stream().map(Threshold::start).toList();
    List<double[]> peaks = thresholds.stream().map(t -> new double[t.limits().size()]).toList();
    run.forEach(
        (scores, now) -> {
          for (int s = 0; s < running.size(); s++) {
            double[] values = running.get(s).add(scores);
            double[] peak = peaks.get(s);
            if (seconds.test(now)) {
              Arrays.setAll(peak, c -> Math.max(peak[c], values[c]));
            }
          }
        });
    return with(
        IntStream.range(0, peaks.size())
            .mapToObj(s -> thresholds.get(s).above(peaks.get(s)))
            .toList());
  }

  /** What conformal prediction guarantees of false stops, and under which assumption. */
  public String guarantee() {
    return String.format(
            Locale.ROOT,
            "Guaranteed, if each %s of new running is exchangeable with those here: %s.",
            FalseStopBound.duration(bound.blockSeconds()),
            bound.inWords())
        + crossCheck.map(check -> " " + check.guarantee(thresholds.size())).orElse("");
  }

  /** What is only estimated of them. */
  public String estimate() {
    var margins = thresholds.stream().mapToDouble(Threshold::margin).summaryStatistics();
    return String.format(
        Locale.ROOT,
        "Estimated: the limits lie a further %.2f to %.2f times higher, which makes false stops rarer.%s Replay other normal runs to measure the rate.",
        margins.getMin(),
        margins.getMax(),
        crossCheck.map(check -> " " + check.estimate()).orElse(""));
  }

  /** The thresholds on {@code score}, from the shortest span to the longest. */
  public List<Threshold> on(ScoreKind score) {
    return thresholds.stream().filter(t -> t.statistic().score() == score).toList();
  }
}
