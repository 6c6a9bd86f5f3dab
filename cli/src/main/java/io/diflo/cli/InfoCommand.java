package io.diflo.cli;

import io.diflo.console.Text;
import io.diflo.msgs.recording.RecordingSummary;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "info",
    description = "Lists a recording's topics, with their types, counts, rates and gaps.",
    footer = "%nExample:%n  diflo info run_01 --json")
final class InfoCommand extends Subcommand {
  @Parameters(paramLabel = "RECORDING", description = "A bag folder, bag file or CSV file.")
  private String name;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Override
  public Integer call() {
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
