package io.diflo.bench.robots;

import io.diflo.calibration.Auroc;
import io.diflo.calibration.ObservedRate;
import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.Stop;
import io.diflo.node.replay.Outcome;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One detector's traces on one set, a list for each seed, and the figures that they add up to. */
record DetectionTally(List<List<Trace>> bySeed) {
  /** Of single windows, averaged over the seeds. */
  double auroc() {
    return bySeed.stream()
        .mapToDouble(
            t ->
                Auroc.of(
                    join(t, trace -> trace.normal().scores()),
                    join(t, trace -> trace.faulty().scores())))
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
    return count(trace -> trace.normal().seconds() > 0);
  }

  int normalRunsStopped() {
    return count(trace -> trace.falseStops() > 0);
  }

  ObservedRate falseStops() {
    double hours = traces().mapToDouble(trace -> trace.normal().seconds()).sum() / 3600;
    return new ObservedRate(traces().mapToInt(Trace::falseStops).sum(), hours);
  }

  /** From the onset to the stop, for each fault that was caught, ascending. */
  double[] delays() {
    return traces().flatMapToDouble(trace -> trace.delaySeconds().stream()).sorted().toArray();
  }

  /** With hindsight, the faults caught at the lowest risk that stops at most {@code normalRuns}. */
  int caughtStopping(int normalRuns) {
    double[] peaks = traces().mapToDouble(trace -> trace.normal().peakRisk()).sorted().toArray();
    double limit = normalRuns >= peaks.length ? 0 : peaks[peaks.length - 1 - normalRuns];
    return count(trace -> trace.faulty().peakRisk() > limit);
  }

  /** The extrapolation stops for a fault of one channel. A stop for bad input names its channel. */
  int stopsWithCulprit() {
    return count(trace -> blame(trace).isPresent());
  }

  int culpritsBlamed() {
    return count(
        trace ->
            blame(trace)
                .filter(b -> b.contains(trace.trial().culprit().orElseThrow()))
                .isPresent());
  }

  private static Optional<List<String>> blame(Trace trace) {
    return trace
        .caught()
        .map(Outcome.Event::stop)
        .filter(
            stop -> stop.reason() == Reason.EXTRAPOLATION && trace.trial().culprit().isPresent())
        .map(Stop::blame);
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
