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
import io.diflo.node.output.PathError;
import io.diflo.node.replay.Outcome;
import io.diflo.node.replay.Replay;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

  private record Faults(List<Sensitivity> sensitivity, double trialSeconds) {
    static Faults of(Model model, Forecaster field, List<Series> runs) {
      var sweep = new FaultSweep(model.layout(), model.thresholds().stop(), field, runs);
      return new Faults(sweep.measure(List.of(InjectedFault.values())), sweep.trialSeconds());
    }
  }

  /** What takes only one core, and so is done beside the faults. */
  private record Predictions(
      PredictionErrors errors, Optional<Double> bandCoverage, List<String> seenInTraining) {
    static Predictions of(Model model, Forecaster field, List<Series> runs) {
      var error = new PredictionError(model.layout(), runs);
      return new Predictions(
          new PredictionErrors(
              error.ofModel(field), error.ofHoldLast(), error.ofConstantVelocity()),
          model
              .thresholds()
              .bands()
              .map(bands -> new DistributionError(model.layout(), bands, field, runs).coverage()),
          runs.stream()
              .flatMap(run -> DataFingerprints.whySeen(run, model.field()).stream())
              .toList());
    }
  }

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
      var falseStops =
          new ObservedRate(
              outcomes.stream().mapToInt(outcome -> outcome.stops().size()).sum(),
              outcomes.stream().mapToDouble(Outcome::watchedSeconds).sum() / 3600);
      return OrderedJobs.onEveryCore()
          .both(
              () -> Faults.of(model, field, runs),
              () -> Predictions.of(model, field, runs),
              (faults, predictions) ->
                  new Evaluation(
                      model,
                      faults.sensitivity,
                      faults.trialSeconds,
                      falseStops,
                      predictions.errors,
                      predictions.bandCoverage,
                      paths.flatMap(PathError::errors),
                      predictions.seenInTraining));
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
    Forecaster needed = paths.isPresent() ? field : field.withoutPrediction();
    return OrderedJobs.onEveryCore()
        .map(
            recordings,
            run -> {
              Optional<PathFollower> follower = paths.map(PathFollower::new);
              Outcome outcome =
                  Replay.run(model, needed, run, tick -> follower.ifPresent(f -> f.add(tick)));
              follower.ifPresent(PathFollower::flush);
              return outcome;
            });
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
