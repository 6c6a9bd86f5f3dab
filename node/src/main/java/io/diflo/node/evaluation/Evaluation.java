package io.diflo.node.evaluation;

import io.diflo.calibration.ObservedRate;
import io.diflo.model.device.Device;
import io.diflo.model.evaluation.BiasCheck;
import io.diflo.model.evaluation.DistributionError;
import io.diflo.model.evaluation.FaultSweep;
import io.diflo.model.evaluation.InjectedFault;
import io.diflo.model.evaluation.PredictionError;
import io.diflo.model.evaluation.Sensitivity;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.flow.SolvePool;
import io.diflo.model.folder.Model;
import io.diflo.model.parallel.OrderedJobs;
import io.diflo.model.pipeline.DataFingerprints;
import io.diflo.model.pipeline.NormalRuns;
import io.diflo.model.signal.Series;
import io.diflo.model.window.FeatureLayout;
import io.diflo.msgs.recording.Recording;
import io.diflo.node.monitor.Assessment;
import io.diflo.node.output.PathError;
import io.diflo.node.replay.Outcome;
import io.diflo.node.replay.Replay;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * What a model would catch, how often it stops without cause, and how well it predicts, all from
 * normal recordings.
 *
 * @param sensitivity each fault on each channel; none if the model stops nearly everywhere
 * @param trialSeconds how long each fault was given to be caught
 * @param falseStops every stop of a replay, for any reason
 * @param bandCoverage the share of true values within their bands, if the model has any
 * @param pathErrors for a mobile base
 * @param seenInTraining why each of the recordings that flatter the model does so
 */
public record Evaluation(
    Model model,
    List<Sensitivity> sensitivity,
    double trialSeconds,
    ObservedRate falseStops,
    PredictionErrors predictionErrors,
    Optional<Double> bandCoverage,
    Optional<PathError.Errors> pathErrors,
    List<String> seenInTraining) {

  /** Each is a {@link PredictionError}, and so a share of hold-last's. */
  public record PredictionErrors(double model, double holdLast, double constantVelocity) {}

  /**
   * Measures {@code model} on {@code recordings}, on every core.
   *
   * @throws BadInputException if one lacks a channel or is too short
   */
  public static Evaluation of(Model model, List<Recording> recordings, Device device) {
    FeatureLayout layout = model.layout();
    List<Series> runs = NormalRuns.read(recordings, layout.inputs(), layout.windowSpec());
    try (SolvePool field = Replay.load(model, device)) {
      Optional<PathError> paths = PathError.of(layout);
      List<Outcome> outcomes =
          replay(model, field, runs.stream().map(Series::recording).toList(), paths);
      var sweep = new FaultSweep(layout, model.thresholds().stop(), field, runs);
      var error = new PredictionError(layout, runs);
      return new Evaluation(
          model,
          sweep.measure(List.of(InjectedFault.values())),
          sweep.trialSeconds(),
          new ObservedRate(
              outcomes.stream().mapToInt(outcome -> outcome.stops().size()).sum(),
              outcomes.stream().mapToDouble(Outcome::watchedSeconds).sum() / 3600),
          new PredictionErrors(
              error.ofModel(field), error.ofHoldLast(), error.ofConstantVelocity()),
          model
              .thresholds()
              .bands()
              .map(bands -> new DistributionError(layout, bands, field, runs).coverage()),
          paths.flatMap(PathError::errors),
          runs.stream()
              .flatMap(run -> DataFingerprints.whySeen(run, model.field()).stream())
              .toList());
    }
  }

  /**
   * Empty unless the model predicts the twist of an Odometry. {@code field} is called from several
   * threads.
   */
  public static Optional<PathError.Errors> pathErrors(
      Model model, Forecaster field, List<Recording> recordings) {
    Optional<PathError> paths = PathError.of(model.layout());
    paths.ifPresent(error -> replay(model, field, recordings, paths));
    return paths.flatMap(PathError::errors);
  }

  private static List<Outcome> replay(
      Model model, Forecaster field, List<Recording> recordings, Optional<PathError> paths) {
    return OrderedJobs.onEveryCore()
        .map(
            recordings,
            run -> Replay.run(model, field, run, paths.map(Evaluation::follow).orElse(tick -> {})));
  }

  /** The replays take turns at {@code paths}, whose quantiles do not depend on their order. */
  private static Consumer<Assessment> follow(PathError paths) {
    Consumer<Assessment> run = paths.newRun();
    return tick -> {
      synchronized (paths) {
        run.accept(tick);
      }
    };
  }

  /** The rows of the sensitivity table, in the model's order. */
  public Map<String, List<Sensitivity>> byChannel() {
    return sensitivity.stream()
        .collect(
            Collectors.groupingBy(Sensitivity::channel, LinkedHashMap::new, Collectors.toList()));
  }

  public BiasCheck biases() {
    return new BiasCheck(
        sensitivity.stream().filter(cell -> cell.fault() == InjectedFault.BIAS).toList(),
        trialSeconds);
  }
}
