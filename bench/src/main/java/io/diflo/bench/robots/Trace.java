package io.diflo.bench.robots;

import io.diflo.model.signal.Nanos;
import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.Reason;
import io.diflo.node.monitor.ScoredWindow;
import io.diflo.node.monitor.Stop;
import io.diflo.node.replay.Outcome;
import io.diflo.node.replay.Replay;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/**
 * What one detector did in a replay of one trial, before the onset and after it.
 *
 * @param falseStops those before the onset, for any reason
 * @param caught the first stop that a tick after the onset called for
 */
record Trace(
    Trial trial, Phase normal, Phase faulty, int falseStops, Optional<Outcome.Event> caught) {

  /**
   * The part of a trial on one side of its onset.
   *
   * @param scores of its windows
   * @param peakRisk infinite if its input stopped the robot, which no threshold would change
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Phase(double[] scores, double peakRisk, double seconds) {}

  static Trace of(Trial trial, Detector detector) {
    var recorder = new PhaseRecorder(trial);
    Outcome outcome =
        Replay.run(
            detector.model(),
            detector.forecaster().withoutPrediction(),
            trial.recording(),
            recorder::add);
    long falseStops =
        outcome.stops().stream().filter(stop -> stop.seconds() < trial.onsetSeconds()).count();
    double normalSeconds =
        Math.min(trial.onsetSeconds(), outcome.endSeconds()) - outcome.armedSeconds();
    return new Trace(
        trial,
        new Phase(
            recorder.normalScores.build().toArray(),
            recorder.normalPeak,
            Math.max(0, normalSeconds)),
        new Phase(
            recorder.faultyScores.build().toArray(),
            recorder.faultyPeak,
            Math.max(0, outcome.endSeconds() - trial.onsetSeconds())),
        (int) falseStops,
        recorder.caught);
  }

  OptionalDouble delaySeconds() {
    return caught.stream().mapToDouble(stop -> stop.seconds() - trial.onsetSeconds()).findAny();
  }

  private static final class PhaseRecorder {
    private final Trial trial;
    private final DoubleStream.Builder normalScores = DoubleStream.builder();
    private final DoubleStream.Builder faultyScores = DoubleStream.builder();
    private boolean armed;
    private double normalPeak;
    private double faultyPeak;
    private Optional<Outcome.Event> caught = Optional.empty();

    PhaseRecorder(Trial trial) {
      this.trial = trial;
    }

    void add(Assessment tick) {
      double seconds = Nanos.toSeconds(tick.at().receivedNanos() - trial.recording().startNanos());
      boolean isFaulty = seconds >= trial.onsetSeconds();
      tick.reading()
          .ifPresent(window -> (isFaulty ? faultyScores : normalScores).add(window.score()));
      OptionalDouble measured =
          tick.reading().map(ScoredWindow::risk).orElse(OptionalDouble.empty());
      armed |= measured.isPresent();
      boolean isInputStop =
          armed && tick.stop().map(Stop::reason).filter(PhaseRecorder::isOfInput).isPresent();
      // A latch from before the onset catches nothing: only the risk says whether the cause is
      // there.
      double risk = isInputStop ? Double.POSITIVE_INFINITY : measured.orElse(0);
      if (isFaulty) {
        faultyPeak = Math.max(faultyPeak, risk);
        if (risk > 1 && caught.isEmpty()) {
          caught = tick.stop().map(stop -> new Outcome.Event(seconds, stop));
        }
      } else {
        normalPeak = Math.max(normalPeak, risk);
      }
    }

    private static boolean isOfInput(Reason reason) {
      return !reason.latches() && reason != Reason.WARMING_UP;
    }
  }
}
