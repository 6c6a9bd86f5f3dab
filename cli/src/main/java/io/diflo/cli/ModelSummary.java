package io.diflo.cli;

import static java.util.stream.Collectors.joining;

import io.diflo.calibration.Calibration;
import io.diflo.console.Text;
import io.diflo.model.evaluation.BiasCheck;
import io.diflo.model.evaluation.Sensitivity;
import io.diflo.model.folder.Excerpt;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.signal.Channel;
import io.diflo.model.window.WindowSpec;
import java.text.DecimalFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What {@code train}, {@code calibrate} and {@code info} say of a model. */
final class ModelSummary {
  private ModelSummary() {}

  /** Its channels, data, promise and outliers. */
  static String of(Model model, ModelFolder folder) {
    WindowSpec windowSpec = model.layout().windowSpec();
    List<Channel> channels = model.layout().inputs().channels();
    Calibration stop = model.thresholds().stop();
    List<String> lines = new ArrayList<>();
    lines.add("Model %s is in %s".formatted(model.id(), folder));
    lines.add(
        "  Watches %d channels at %s Hz, and predicts %.2f s ahead: %s"
            .formatted(
                channels.size(),
                new DecimalFormat("0.###").format(windowSpec.rateHz()),
                windowSpec.horizonTicks() / windowSpec.rateHz(),
                channels.stream().map(Channel::name).collect(joining(", "))));
    lines.add("  Trained on " + excerpts(model.field().provenance().trainedOn()));
    lines.add("  Calibrated on " + excerpts(model.thresholds().calibratedOn()));
    lines.add("  " + stop.guarantee());
    lines.add("  " + stop.estimate());
    lines.addAll(OutlierText.lines(model.thresholds().review().outliers()));
    return lines.stream().map(Text::printable).collect(joining("\n"));
  }

  /**
   * The short form of an evaluation, with the sizes under an earlier calibration if there was one.
   */
  static String biases(BiasCheck check, Optional<BiasCheck> before) {
    if (check.biases().isEmpty()) {
      return "The model stops nearly everywhere in these runs, so what it catches was not measured.";
    }
    List<Sensitivity> old = before.map(BiasCheck::biases).orElse(List.of());
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        old.isEmpty()
            ? List.of("Channel", "Range", "Bias")
            : List.of("Channel", "Range", "Bias before", "After"));
    for (int c = 0; c < check.biases().size(); c++) {
      Sensitivity bias = check.biases().get(c);
      List<String> row =
          new ArrayList<>(List.of(bias.channel(), Text.significant(bias.channelRange())));
      if (!old.isEmpty()) {
        row.add(EvaluationText.size(old.get(c)));
      }
      row.add(EvaluationText.size(bias));
      rows.add(row);
    }
    return "The smallest bias that it catches 9 times in 10 within %s s; 'diflo evaluate' tries more faults:\n%s%s"
        .formatted(
            Text.significant(check.trialSeconds()),
            Text.table(1, rows).indent(2).stripTrailing(),
            blindness(check).map(line -> "\n" + Text.printable(line)).orElse(""));
  }

  /** Names the channels that the model is blind on, if there are any. */
  static Optional<String> blindness(BiasCheck check) {
    return Optional.of(check.blindChannels())
        .filter(channels -> !channels.isEmpty())
        .map(
            channels ->
                "It is blind on %s: it misses %s."
                    .formatted(String.join(", ", channels), BiasCheck.BLIND_TO));
  }

  private static String excerpts(List<Excerpt> excerpts) {
    double seconds = excerpts.stream().mapToDouble(Excerpt::seconds).sum();
    long recordings = excerpts.stream().map(Excerpt::recording).distinct().count();
    if (recordings > 1) {
      return "%.0f s of %d recordings".formatted(seconds, recordings);
    }
    Excerpt first = excerpts.get(0);
    Excerpt last = excerpts.get(excerpts.size() - 1);
    return "seconds %.1f to %.1f of %s"
        .formatted(first.fromSeconds(), last.toSeconds(), first.recording());
  }
}
