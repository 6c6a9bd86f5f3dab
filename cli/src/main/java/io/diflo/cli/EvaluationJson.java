package io.diflo.cli;

import io.diflo.calibration.ObservedRate;
import io.diflo.model.evaluation.Sensitivity;
import io.diflo.model.evaluation.Sensitivity.Caught;
import io.diflo.node.evaluation.Evaluation;
import io.diflo.node.output.PathError;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code evaluate --json} prints. */
record EvaluationJson(
    String model,
    List<Cell> sensitivity,
    double trialS,
    List<String> blindChannels,
    FalseStops falseStops,
    Evaluation.PredictionErrors predictionError,
    @Nullable Double bandCoverage,
    PathError.@Nullable Errors pathError,
    List<String> seenInTraining,
    @Nullable EvaluationJson against,
    List<String> regressions) {

  record Cell(String channel, String fault, @Nullable Double size, @Nullable Double delayS) {
    static Cell of(Sensitivity found) {
      return new Cell(
          found.channel(),
          found.fault().label(),
          found.caught().map(Caught::size).orElse(null),
          found.caught().map(Caught::delaySeconds).orElse(null));
    }
  }

  record FalseStops(
      int count,
      double hours,
      double perHour,
      double lowPerHour,
      double highPerHour,
      double promisedPerHour) {}

  static EvaluationJson of(
      Evaluation evaluation, Optional<Evaluation> old, List<String> regressions) {
    ObservedRate stops = evaluation.falseStops();
    return new EvaluationJson(
        evaluation.model().id(),
        evaluation.sensitivity().stream().map(Cell::of).toList(),
        evaluation.trialSeconds(),
        evaluation.biases().blindChannels(),
        new FalseStops(
            stops.events(),
            stops.hours(),
            stops.perHour(),
            stops.lowPerHour(),
            stops.highPerHour(),
            evaluation.model().thresholds().stop().bound().falseStopsPerHour()),
        evaluation.predictionErrors(),
        evaluation.bandCoverage().orElse(null),
        evaluation.pathErrors().orElse(null),
        evaluation.seenInTraining(),
        old.map(o -> of(o, Optional.empty(), List.of())).orElse(null),
        regressions);
  }
}
