package io.diflo.bench.robots;

import io.diflo.bench.Result;
import io.diflo.calibration.ObservedRate;
import io.diflo.calibration.ScoreKind;
import io.diflo.model.evaluation.DistributionError;
import io.diflo.model.evaluation.PredictionError;
import io.diflo.model.flow.SolvePool;
import io.diflo.model.folder.Model;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.pipeline.CrossFitting;
import io.diflo.model.pipeline.ThresholdSetting;
import io.diflo.model.signal.Series;
import io.diflo.msgs.recording.Recording;
import io.diflo.node.evaluation.Evaluation;
import io.diflo.node.output.PathError;
import io.diflo.sim.Robot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of the benchmark on one set. */
final class SetBench {
  private static final Logger LOG = LoggerFactory.getLogger(SetBench.class);
  private static final String DIFLO = "diflo";
  private static final String PEER = "residual_peer";
  private static final String COLLISION = "collision";

  /** One that is averaged over the seeds. */
  private record Figure(String method, String metric) {}

  private final RobotsBench bench;
  private final RobotSet set;
  private final FieldCache cache;
  private final Map<String, List<List<Trace>>> traces = new LinkedHashMap<>();
  private final Map<String, List<List<Trace>>> withoutMargins = new LinkedHashMap<>();
  private final Map<Figure, DoubleSummaryStatistics> means = new LinkedHashMap<>();
  private final List<Result> endurance = new ArrayList<>();

  SetBench(RobotsBench bench, RobotSet set, FieldCache cache) {
    this.bench = bench;
    this.set = set;
    this.cache = cache;
  }

  List<Result> run() {
    for (int seed = 1; seed <= bench.seeds(); seed++) {
      LOG.info("{}: seed {} of {}", set.name(), seed, bench.seeds());
      measure(SeedSplit.of(set, seed));
    }
    List<Result> results = new ArrayList<>();
    var diflo = new DetectionTally(traces.getOrDefault(DIFLO, List.of()));
    traces.forEach(
        (method, all) ->
            results.addAll(detection(method, new DetectionTally(all), diflo.normalRunsStopped())));
    means.forEach(
        (figure, mean) -> results.add(result(figure.method, figure.metric, mean.getAverage())));
    if (diflo.stopsWithCulprit() > 0) {
      results.add(result(DIFLO, "stops_with_culprit", diflo.stopsWithCulprit()));
      results.add(result(DIFLO, "culprit_blamed", diflo.culpritsBlamed()));
    }
    results.addAll(endurance);
    return results;
  }

  private void measure(SeedSplit split) {
    PredictionError error = new PredictionError(split.layout(), split.heldOut());
    Model diflo = calibrated(fitting(split, bench.recipe()).run(split.folds()), split);
    RidgeBaseline.Gaussian ridge = RidgeBaseline.of(split, bench.recipe()).fit();
    load(
        diflo,
        detector -> {
          measureDiflo(detector, split, error);
          measureDistribution(detector, split, ridge);
        });
    if (bench.withBaselines()) {
      measureBaselines(diflo, split, error);
    }
    keep("ridge", error.of(ridge.mean()));
    keep("constant_velocity", error.ofConstantVelocity());
    keep("hold_last", error.ofHoldLast());
  }

  private void measureBaselines(Model diflo, SeedSplit split, PredictionError error) {
    CrossFitting.Fitted peer =
        fitting(split, ResidualPeer.recipe(bench.recipe())).run(split.folds());
    var limits = ResidualPeer.thresholds(peer.heldOut(), split.layout(), bench.device());
    load(
        new Model(PEER, peer.field(), diflo.thresholds()),
        detector -> replay(traces, PEER, detector.with(limits), split));

    measureField("paper", bench.recipe().asInThePaper(), split, error);
    measureField("flow_matching", bench.recipe().asPlainFlowMatching(), split, error);
    for (Classical baseline : Classical.values()) {
      replayWithAndWithoutMargins(baseline.method(), baseline.detector(split, diflo), split);
    }
  }

  private void measureDiflo(Detector diflo, SeedSplit split, PredictionError error) {
    replayWithAndWithoutMargins(DIFLO, diflo, split);
    keep(DIFLO, error.ofModel(diflo.forecaster()));
    for (ScoreKind score : ScoreKind.values()) {
      String method = "only_" + score.name().toLowerCase(Locale.ROOT);
      replay(traces, method, diflo.watchingOnly(score), split);
    }
    if (split.seed() == 1 && bench.enduranceHours() > 0) {
      set.simulated().ifPresent(robot -> endure(robot, diflo));
    }
  }

  private void measureDistribution(Detector diflo, SeedSplit split, RidgeBaseline.Gaussian ridge) {
    diflo
        .model()
        .thresholds()
        .bands()
        .map(
            bands ->
                new DistributionError(split.layout(), bands, diflo.forecaster(), split.heldOut()))
        .ifPresent(
            error -> {
              keep(DIFLO, "band_coverage", error.coverage());
              keep(
                  DIFLO, "crps_against_ridge", error.crpsAgainst(ridge.mean(), ridge.deviations()));
            });
    List<Recording> runs = split.heldOut().stream().map(Series::recording).toList();
    Evaluation.pathErrors(diflo.model(), diflo.forecaster(), runs)
        .ifPresent(
            errors -> {
              keep(DIFLO, errors.model());
              keep("constant_twist", errors.constantTwist());
            });
  }

  /**
   * Four fields for each baseline would double the benchmark's time, so these hold out one fold.
   */
  private void measureField(String method, Recipe recipe, SeedSplit split, PredictionError error) {
    load(
        calibrated(fitting(split, recipe).holdingOutOneFold(split.folds()), split),
        detector -> {
          replayWithAndWithoutMargins(method, detector, split);
          keep(method, error.ofModel(detector.forecaster()));
        });
  }

  private CrossFitting fitting(SeedSplit split, Recipe recipe) {
    return new CrossFitting(
        split.layout(), recipe, split.seed(), bench.device(), cache, LOG::debug);
  }

  private Model calibrated(CrossFitting.Fitted fitted, SeedSplit split) {
    var setting = new ThresholdSetting(set.training().falseStopsPerHour(), bench.device());
    return new Model(set.name(), fitted.field(), setting.of(fitted, split.prepared()));
  }

  private void load(Model model, Consumer<Detector> action) {
    try (SolvePool session = new SolvePool(model.field().graph(), bench.device())) {
      action.accept(new Detector(model, session));
    }
  }

  private void replayWithAndWithoutMargins(String method, Detector detector, SeedSplit split) {
    replay(traces, method, detector, split);
    replay(withoutMargins, method, detector.withoutMargins(), split);
  }

  private static void replay(
      Map<String, List<List<Trace>>> into, String method, Detector detector, SeedSplit split) {
    into.computeIfAbsent(method, m -> new ArrayList<>())
        .add(split.trials().parallelStream().map(trial -> Trace.of(trial, detector)).toList());
  }

  private void endure(Robot robot, Detector detector) {
    LOG.info("{}: {} more hours in good health", set.name(), bench.enduranceHours());
    List<List<Trace>> runs =
        SimulatedSets.furtherRuns(
            robot,
            bench.stage(),
            bench.enduranceHours(),
            run -> List.of(Trace.of(run, detector), Trace.of(run, detector.withoutMargins())));
    ObservedRate observed = falseStops(runs, 0);
    String task = set.name() + "_endurance";
    endurance.addAll(
        List.of(
            new Result(task, DIFLO, "hours", observed.hours()),
            new Result(task, DIFLO, "false_stops", observed.events()),
            new Result(task, DIFLO, "false_stops_per_hour", observed.perHour()),
            new Result(task, DIFLO, "low_95", observed.lowPerHour()),
            new Result(task, DIFLO, "high_95", observed.highPerHour()),
            new Result(task, DIFLO, "without_margin", falseStops(runs, 1).perHour()),
            new Result(
                task, DIFLO, "promised", detector.calibration().bound().falseStopsPerHour())));
  }

  private static ObservedRate falseStops(List<List<Trace>> runs, int variant) {
    return new DetectionTally(List.of(runs.stream().map(run -> run.get(variant)).toList()))
        .falseStops();
  }

  private List<Result> detection(String method, DetectionTally tally, int stoppedByDiflo) {
    List<Result> results =
        new ArrayList<>(
            List.of(
                result(method, "faults", tally.faults()),
                result(method, "caught", tally.caught()),
                result(method, "normal_runs", tally.normalRuns()),
                result(method, "normal_runs_stopped", tally.normalRunsStopped()),
                result(method, "false_stops_per_hour", tally.falseStops().perHour()),
                result(method, "caught_matched", tally.caughtStopping(stoppedByDiflo))));
    if (withoutMargins.containsKey(method)) {
      var bare = new DetectionTally(withoutMargins.get(method));
      results.add(result(method, "caught_without_margin", bare.caught()));
      results.add(result(method, "stopped_without_margin", bare.normalRunsStopped()));
      if (tally.faults() > 0) {
        results.add(result(method, "auroc", tally.auroc()));
      }
    }
    double[] delays = tally.delays();
    if (delays.length > 0) {
      results.add(result(method, "median_delay_s", delays[delays.length / 2]));
    }
    DetectionTally collisions = tally.only(COLLISION);
    double[] collisionDelays = collisions.delays();
    if (collisions.faults() > 0) {
      results.add(result(method, "collisions", collisions.faults()));
      results.add(result(method, "collisions_caught", collisionDelays.length));
      Arrays.stream(collisionDelays)
          .max()
          .ifPresent(worst -> results.add(result(method, "worst_collision_delay_s", worst)));
    }
    return results;
  }

  private void keep(String method, double error) {
    keep(method, "prediction_error", error);
  }

  private void keep(String method, PathError.Quantiles path) {
    keep(method, "path_error_median_m", path.medianMetres());
    keep(method, "path_error_p95_m", path.p95Metres());
  }

  private void keep(String method, String metric, double value) {
    means
        .computeIfAbsent(new Figure(method, metric), f -> new DoubleSummaryStatistics())
        .accept(value);
  }

  private Result result(String method, String metric, double value) {
    return new Result(set.name(), method, metric, value);
  }
}
