package io.diflo.cli;

import static java.util.stream.Collectors.joining;

import io.diflo.calibration.Calibration;
import io.diflo.console.Text;
import io.diflo.model.folder.Excerpt;
import io.diflo.model.folder.Model;
import io.diflo.model.signal.Channel;
import io.diflo.model.window.WindowSpec;
import java.text.DecimalFormat;
import java.util.List;

/** What {@code train} and {@code calibrate} say of the model that they leave. */
final class ModelSummary {
  private ModelSummary() {}

  static String of(Model model, Object folder) {
    WindowSpec windowSpec = model.layout().windowSpec();
    List<Channel> channels = model.layout().inputs().channels();
    Calibration stop = model.thresholds().stop();
    return """
        Model %s is in %s
          Watches %d channels at %s Hz, and predicts %.2f s ahead: %s
          Trained on %s
          Calibrated on %s
        %s"""
        .formatted(
            model.id(),
            Text.printable(folder.toString()),
            channels.size(),
            new DecimalFormat("0.###").format(windowSpec.rateHz()),
            windowSpec.horizonTicks() / windowSpec.rateHz(),
            Text.printable(channels.stream().map(Channel::name).collect(joining(", "))),
            excerpts(model.field().provenance().trainedOn()),
            excerpts(model.thresholds().calibratedOn()),
            Text.printable(stop.guarantee()).indent(2)
                + Text.printable(stop.estimate()).indent(2).stripTrailing());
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
        .formatted(first.fromSeconds(), last.toSeconds(), Text.printable(first.recording()));
  }
}
