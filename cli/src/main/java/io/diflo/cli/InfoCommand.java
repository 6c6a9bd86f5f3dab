package io.diflo.cli;

import io.diflo.console.Text;
import io.diflo.model.folder.Excerpt;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.msgs.recording.RecordingSummary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "info",
    description = {
      "Lists a recording's topics, with their types, counts, rates and gaps.",
      "Of a model, it lists the channels, data, promise and thresholds."
    },
    footer = "%nExample:%n  diflo info run_01 --json")
final class InfoCommand extends Subcommand {
  @Parameters(
      paramLabel = "RECORDING",
      description = "A bag folder, bag file or CSV file, or a model's folder.")
  private String name;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Override
  public Integer call() {
    ModelFolder folder = new ModelFolder(Path.of(name));
    return folder.exists() ? describe(folder) : describeRecording();
  }

  private int describe(ModelFolder folder) {
    Model model = folder.read();
    if (json) {
      print(Text.json(ModelJson.of(model)));
      return 0;
    }
    print(ModelSummary.of(model, folder));
    print(ThresholdText.table(model, Optional.empty()));
    List<List<String>> rows = new ArrayList<>(List.of(List.of("Use", "Recording", "Seconds")));
    model.field().provenance().trainedOn().forEach(part -> rows.add(row("training", part)));
    model.thresholds().calibratedOn().forEach(part -> rows.add(row("calibration", part)));
    print("Data:\n" + Text.table(2, rows).indent(2).stripTrailing());
    return 0;
  }

  private static List<String> row(String use, Excerpt part) {
    return List.of(
        use, part.recording(), "%.1f to %.1f".formatted(part.fromSeconds(), part.toSeconds()));
  }

  private int describeRecording() {
    RecordingSummary summary = RecordingSummary.of(recording(name));
    if (json) {
      print(Text.json(summary));
      return 0;
    }
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Topic", "Type", "Count", "Rate (Hz)", "Longest gap (s)"));
    for (RecordingSummary.TopicSummary topic : summary.topics()) {
      rows.add(
          List.of(
              topic.name(),
              topic.type(),
              Long.toString(topic.count()),
              "%.1f".formatted(topic.rateHz()),
              "%.3f".formatted(topic.longestGapSeconds())));
    }
    print("%s: %.2f s%n".formatted(Text.printable(name), summary.durationSeconds()));
    print(Text.table(2, rows));
    if (!summary.columns().isEmpty()) {
      print("\nColumns: " + Text.printable(String.join(", ", summary.columns())));
    }
    return 0;
  }
}
