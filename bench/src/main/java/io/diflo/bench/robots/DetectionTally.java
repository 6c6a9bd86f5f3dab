package io.diflo.bench.robots;

import io.diflo.calibration.Auroc;
import io.diflo.calibration.ObservedRate;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One detector's traces on one set, a list for each seed, and the figures that they add up to. */
record DetectionTally(List<List<Trace>> bySeed) {
  /** Of single windows, averaged over the seeds. */
  double auroc() {
    return bySeed.stream()
        .mapToDouble(t -> Auroc.of(join(t, Trace::normalScores), join(t, Trace::faultyScores)))
        .average()
        .orElseThrow();
  }

  int faults() {
    return count(trace -> trace.trial().isFaulty());
  }

  int caught() {
    return delays().length;
  }

  /** Held-out normal runs, and faulty runs up to their onset. */
  int normalRuns() {
    return count(trace -> trace.normalSeconds() > 0);
  }

  int normalRunsStopped() {
    return count(trace -> trace.peakNormalRisk() > 1);
  }

  ObservedRate falseStops() {
    double hours = traces().mapToDouble(Trace::normalSeconds).sum() / 3600;
    return new ObservedRate(traces().mapToInt(Trace::falseStops).sum(), hours);
  }

  /** From the onset to the stop, for each fault that was caught, ascending. */
  double[] delays() {
    return traces().flatMapToDouble(trace -> trace.delaySeconds().stream()).sorted().toArray();
  }

  /** With hindsight, the faults caught at the lowest risk that stops at most {@code normalRuns}. */
  int caughtStopping(int normalRuns) {
    double[] peaks = traces().mapToDouble(Trace::peakNormalRisk).sorted().toArray();
    double limit = normalRuns >= peaks.length ? 0 : peaks[peaks.length - 1 - normalRuns];
    return count(trace -> trace.peakFaultyRisk() > limit);
  }

  DetectionTally withoutMargins() {
    return new DetectionTally(
        bySeed.stream()
            .map(traces -> traces.stream().map(Trace::withoutMargins).toList())
            .toList());
  }

  DetectionTally only(String fault) {
    return new DetectionTally(
        bySeed.stream()
            .map(traces -> traces.stream().filter(t -> t.trial().fault().equals(fault)).toList())
            .toList());
  }

  private int count(Predicate<Trace> which) {
    return (int) traces().filter(which).count();
  }

  private Stream<Trace> traces() {
    return bySeed.stream().flatMap(List::stream);
  }

  private static double[] join(List<Trace> traces, Function<Trace, double[]> part) {
    return traces.stream().map(part).flatMapToDouble(Arrays::stream).toArray();
  }
}
