package io.diflo.bench.robots;

import io.diflo.bench.Result;
import io.diflo.calibration.Calibration;
import io.diflo.calibration.ObservedRate;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.TrainedField;
import io.diflo.model.horizon.Blame;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.pipeline.FieldFit;
import io.diflo.model.trainer.Snapshot;
import io.diflo.model.window.Window;
import io.diflo.sim.Robot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of the benchmark on one set. */
final class SetBench {
  private static final Logger LOG = LoggerFactory.getLogger(SetBench.class);
  private static final String DIFLO = "diflo";
  private static final String COLLISION = "collision";

  private final RobotsBench bench;
  private final RobotSet set;
  private final Map<String, List<List<Trace>>> traces = new LinkedHashMap<>();
  private final Map<String, DoubleSummaryStatistics> errors = new LinkedHashMap<>();
  private final List<Boolean> blamedRightly = new ArrayList<>();
  private final List<Result> endurance = new ArrayList<>();

  SetBench(RobotsBench bench, RobotSet set) {
    this.bench = bench;
    this.set = set;
  }

  List<Result> run() {
    for (int seed = 1; seed <= bench.seeds(); seed++) {
      LOG.info("{}: seed {} of {}", set.name(), seed, bench.seeds());
      measure(Fold.of(set, seed, bench.recipe()));
    }
    List<Result> results = new ArrayList<>();
    int stoppedByDiflo =
        new DetectionTally(traces.getOrDefault(DIFLO, List.of())).normalRunsStopped();
    traces.forEach(
        (method, t) -> results.addAll(detection(method, new DetectionTally(t), stoppedByDiflo)));
    errors.forEach((method, e) -> results.add(result(method, "prediction_error", e.getAverage())));
    if (!blamedRightly.isEmpty()) {
      results.add(result(DIFLO, "stops_with_culprit", blamedRightly.size()));
      results.add(result(DIFLO, "culprit_blamed", Collections.frequency(blamedRightly, true)));
    }
    results.addAll(endurance);
    return results;
  }

  private void measure(Fold fold) {
    PredictionError error = new PredictionError(fold, fold.heldOut());
    measureField(DIFLO, bench.recipe(), fold, error);
    measureField("paper", bench.recipe().asInThePaper(), fold, error);
    measureField("flow_matching", bench.recipe().asPlainFlowMatching(), fold, error);
    Classical.fit(fold)
        .forEach(
            (method, detector) -> keep(method, Trace.of(detector, fold.calibrate(detector), fold)));
    keep("ridge", error.ofRidge());
    keep("constant_velocity", error.ofConstantVelocity());
    keep("hold_last", error.ofHoldLast());
  }

  private void measureField(String method, Recipe recipe, Fold fold, PredictionError error) {
    TrainedField field =
        new FieldFit(fold.layout(), recipe, fold.seed(), fold.split())
            .run(bench.device(), Snapshot.START, snapshot -> {});
    try (SolveSession session = new SolveSession(field.graph(), bench.device())) {
      Detector detector = c -> session.forecast(c).stream().mapToDouble(Forecast::score).toArray();
      Calibration calibration = fold.calibrate(detector);
      List<Trace> trials = Trace.of(detector, calibration, fold);
      keep(method, trials);
      keep(method, error.of(session));
      if (method.equals(DIFLO)) {
        Blame blame = new Blame(fold.layout(), field.gaussian(), session);
        trials.forEach(trace -> checkBlame(trace, fold, blame));
        if (fold.seed() == 1 && bench.enduranceHours() > 0) {
          set.simulated().ifPresent(robot -> endure(robot, fold, detector, calibration));
        }
      }
    }
  }

  private void checkBlame(Trace trace, Fold fold, Blame blame) {
    Optional<String> culprit = trace.trial().culprit();
    OptionalInt stop = trace.catchingWindow();
    if (culprit.isPresent() && stop.isPresent()) {
      Window window = fold.windows(trace.trial().series()).get(stop.getAsInt());
      blamedRightly.add(blame.of(window).contains(culprit.get()));
    }
  }

  private void endure(Robot robot, Fold fold, Detector detector, Calibration calibration) {
    LOG.info("{}: {} more hours in good health", set.name(), bench.enduranceHours());
    DetectionTally tally =
        new DetectionTally(
            List.of(
                SimulatedSets.furtherRuns(
                        robot, bench.stage(), bench.enduranceHours(), fold.layout())
                    .map(run -> Trace.of(Trial.normal(run), detector, calibration, fold))
                    .toList()));
    ObservedRate observed = tally.falseStops();
    String task = set.name() + "_endurance";
    endurance.addAll(
        List.of(
            new Result(task, DIFLO, "hours", observed.hours()),
            new Result(task, DIFLO, "false_stops", observed.events()),
            new Result(task, DIFLO, "false_stops_per_hour", observed.perHour()),
            new Result(task, DIFLO, "low_95", observed.lowPerHour()),
            new Result(task, DIFLO, "high_95", observed.highPerHour()),
            new Result(
                task, DIFLO, "without_margin", tally.withoutMargins().falseStops().perHour()),
            new Result(task, DIFLO, "promised", calibration.bound().falseStopsPerHour())));
  }

  private List<Result> detection(String method, DetectionTally tally, int stoppedByDiflo) {
    DetectionTally bare = tally.withoutMargins();
    List<Result> results =
        new ArrayList<>(
            List.of(
                result(method, "auroc", tally.auroc()),
                result(method, "faults", tally.faults()),
                result(method, "caught", tally.caught()),
                result(method, "normal_runs", tally.normalRuns()),
                result(method, "normal_runs_stopped", tally.normalRunsStopped()),
                result(method, "false_stops_per_hour", tally.falseStops().perHour()),
                result(method, "caught_without_margin", bare.caught()),
                result(method, "stopped_without_margin", bare.normalRunsStopped()),
                result(method, "caught_matched", tally.caughtStopping(stoppedByDiflo))));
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

  private void keep(String method, List<Trace> trials) {
    traces.computeIfAbsent(method, m -> new ArrayList<>()).add(trials);
  }

  private void keep(String method, double error) {
    errors.computeIfAbsent(method, m -> new DoubleSummaryStatistics()).accept(error);
  }

  private Result result(String method, String metric, double value) {
    return new Result(set.name(), method, metric, value);
  }
}
