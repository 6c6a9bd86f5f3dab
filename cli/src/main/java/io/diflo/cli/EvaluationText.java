package io.diflo.cli;

import static java.util.stream.Collectors.joining;

import io.diflo.calibration.FalseStopBound;
import io.diflo.calibration.ObservedRate;
import io.diflo.console.Text;
import io.diflo.model.evaluation.InjectedFault;
import io.diflo.model.evaluation.Sensitivity;
import io.diflo.node.evaluation.Evaluation;
import io.diflo.node.output.PathError;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An evaluation in words, for the terminal and for the page.
 *
 * @param regressions the ways in which it is worse than {@code old}
 */
record EvaluationText(Evaluation evaluation, Optional<Evaluation> old, List<String> regressions) {
  static final String NOT_CAUGHT = "none";

  String inWords() {
    List<String> paragraphs = new ArrayList<>(List.of(caption()));
    if (!evaluation.sensitivity().isEmpty()) {
      paragraphs.add(table());
    }
    paragraphs.add(findings().stream().map(Text::printable).collect(joining("\n")));
    return String.join("\n\n", paragraphs);
  }

  String caption() {
    if (evaluation.sensitivity().isEmpty()) {
      return "Model %s stops nearly everywhere in these runs, so a stop says nothing of a fault. Are they normal?"
          .formatted(evaluation.model().id());
    }
    return "The smallest fault that model %s catches 9 times in 10 within %s s, in the channel's units, and %s."
        .formatted(
            evaluation.model().id(),
            Text.significant(evaluation.trialSeconds()),
            old.map(o -> "after it that of model " + o.model().id()).orElse("how soon"));
  }

  /** What stands beside a size: the old model's if there is one, and otherwise the delay. */
  String aside(Sensitivity cell) {
    if (old.isEmpty()) {
      return cell.caught().map(c -> "in " + Text.significant(c.delaySeconds()) + " s").orElse("");
    }
    return old.get().sensitivity().stream()
        .filter(other -> other.channel().equals(cell.channel()) && other.fault() == cell.fault())
        .findAny()
        .map(other -> "was " + size(other))
        .orElse("");
  }

  static String size(Sensitivity cell) {
    return cell.caught().map(caught -> Text.significant(caught.size())).orElse(NOT_CAUGHT);
  }

  /** The sentences below the table. */
  List<String> findings() {
    List<String> lines =
        new ArrayList<>(ModelSummary.blindness(evaluation.biases()).stream().toList());
    lines.add("False stops: " + falseStops(evaluation) + ".");
    old.ifPresent(o -> lines.add("The old model's: " + falseStops(o) + "."));
    Evaluation.PredictionErrors errors = evaluation.predictionErrors();
    lines.add(
        "Squared prediction error: %s%s, where hold-last has %s and constant velocity %s."
            .formatted(
                Text.significant(errors.model()),
                old.map(o -> " (was " + Text.significant(o.predictionErrors().model()) + ")")
                    .orElse(""),
                Text.significant(errors.holdLast()),
                Text.significant(errors.constantVelocity())));
    lines.add(
        evaluation
            .bandCoverage()
            .map(share -> "The 90%% bands hold %.0f%% of the true values.".formatted(100 * share))
            .orElse("The model has no bands."));
    evaluation
        .pathErrors()
        .ifPresent(
            path ->
                lines.add(
                    "Error at the end of the path: %s, where constant twist has %s."
                        .formatted(centimetres(path.model()), centimetres(path.constantTwist()))));
    List<String> seen = evaluation.seenInTraining();
    if (!seen.isEmpty()) {
      lines.add(
          "The model was trained on %d of these recordings, which flatters those figures (%s)."
              .formatted(seen.size(), seen.get(0)));
    }
    if (old.isPresent()) {
      lines.add(
          regressions.isEmpty()
              ? "The new model is no worse."
              : "The new model is worse: " + String.join("; ", regressions) + ".");
    }
    return lines;
  }

  private String table() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(row("Channel", Stream.of(InjectedFault.values()).map(InjectedFault::label)));
    evaluation
        .byChannel()
        .forEach(
            (channel, cells) ->
                rows.add(row(channel, cells.stream().map(cell -> size(cell) + " " + aside(cell)))));
    return Text.table(rows.get(0).size(), rows);
  }

  private static List<String> row(String first, Stream<String> rest) {
    return Stream.concat(Stream.of(first), rest).toList();
  }

  private static String centimetres(PathError.Quantiles error) {
    return "%s cm at the median and %s at the 95th percentile"
        .formatted(
            Text.significant(100 * error.medianMetres()),
            Text.significant(100 * error.p95Metres()));
  }

  private static String falseStops(Evaluation evaluation) {
    ObservedRate stops = evaluation.falseStops();
    return "%d in %s min, or %s an hour (95%% interval %s to %s), against a promise of at most %s"
        .formatted(
            stops.events(),
            Text.significant(stops.hours() * 60),
            Text.significant(stops.perHour()),
            Text.significant(stops.lowPerHour()),
            Text.significant(stops.highPerHour()),
            FalseStopBound.rate(
                evaluation.model().thresholds().stop().bound().falseStopsPerHour()));
  }
}
