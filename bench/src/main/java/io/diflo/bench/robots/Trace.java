package io.diflo.bench.robots;

import io.diflo.calibration.Calibration;
import io.diflo.calibration.Margins;
import io.diflo.calibration.RiskMeter;
import io.diflo.model.window.Window;
import io.diflo.node.replay.Replay;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** One detector's scores and risks through one trial. */
final class Trace {
  private final Trial trial;
  private final double[] seconds;
  private final double[] scores;
  private final Calibration calibration;
  private final double[] risks;

  /** The first window that is faulty. */
  private final int onset;

  private Trace(Trial trial, double[] seconds, double[] scores, Calibration calibration) {
    this.trial = trial;
    this.seconds = seconds;
    this.scores = scores;
    this.calibration = calibration;
    RiskMeter meter = new RiskMeter(calibration);
    risks = Arrays.stream(scores).map(score -> meter.add(score).orElse(0)).toArray();
    onset = (int) Arrays.stream(seconds).filter(time -> time < trial.onsetSeconds()).count();
  }

  /** Runs {@code detector} through every trial. */
  static List<Trace> of(Detector detector, Calibration calibration, Fold fold) {
    return fold.trials().stream().map(trial -> of(trial, detector, calibration, fold)).toList();
  }

  static Trace of(Trial trial, Detector detector, Calibration calibration, Fold fold) {
    List<Window> windows = fold.windows(trial.series());
    return new Trace(
        trial,
        windows.stream().mapToDouble(w -> trial.series().secondsAt(w.sample())).toArray(),
        detector.score(windows.stream().map(Window::condition).toList()),
        calibration);
  }

  Trace withoutMargins() {
    return new Trace(trial, seconds, scores, calibration.withMargins(Margins.NONE));
  }

  double peakFaultyRisk() {
    return Arrays.stream(risks, onset, risks.length).max().orElse(0);
  }

  Trial trial() {
    return trial;
  }

  double[] normalScores() {
    return Arrays.copyOf(scores, onset);
  }

  double[] faultyScores() {
    return Arrays.copyOfRange(scores, onset, scores.length);
  }

  double normalSeconds() {
    return onset == 0 ? 0 : seconds[onset - 1] - seconds[0];
  }

  double peakNormalRisk() {
    return Arrays.stream(risks, 0, onset).max().orElse(0);
  }

  /** As a replay counts them: the robot is reset once the risk has stayed low. */
  int falseStops() {
    int stops = 0;
    double lastAlarm = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < onset; i++) {
      if (risks[i] > 1) {
        stops += seconds[i] - lastAlarm > Replay.CALM_SECONDS ? 1 : 0;
        lastAlarm = seconds[i];
      }
    }
    return stops;
  }

  /** The first faulty window that raises the stop. */
  OptionalInt catchingWindow() {
    return IntStream.range(onset, risks.length).filter(i -> risks[i] > 1).findFirst();
  }

  OptionalDouble delaySeconds() {
    return catchingWindow().stream().mapToDouble(i -> seconds[i] - trial.onsetSeconds()).findAny();
  }
}
