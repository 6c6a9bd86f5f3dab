package io.diflo.cli;

import io.diflo.cli.report.Timeline;
import io.diflo.console.DeviceOption;
import io.diflo.console.Text;
import io.diflo.model.config.SourceConflicts;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.signal.Nanos;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import io.diflo.node.monitor.StopPolicy;
import io.diflo.node.replay.Outcome;
import io.diflo.node.replay.Replay;
import io.diflo.node.replay.ScoredBag;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "replay",
    description = "Gives the verdicts that the node would have given during recordings.",
    footer = "%nExample:%n  diflo replay model crash.mcap --report crash.html --out scored.mcap")
final class ReplayCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "MODEL", description = "The model's folder.")
  private Path folder;

  @Parameters(index = "1..*", paramLabel = "RECORDING", arity = "1..*", description = RECORDINGS)
  private List<String> names;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Option(names = "--scores", paramLabel = "F.csv", description = "Write every window's score.")
  private Optional<Path> scoresFile;

  @Option(names = "--report", paramLabel = "F.html", description = "Write a page of charts.")
  private Optional<Path> reportFile;

  @Option(
      names = "--out",
      paramLabel = "F.mcap",
      description = {
        "Write one recording's inputs, verdicts and predictions to a new bag.",
        "Without .mcap, it is a bag folder."
      })
  private Optional<Path> bagPath;

  @Option(
      names = "--fail-on-stop",
      description = "Exit with status 1 if there was a stop, or a long hold at the start.")
  private boolean failOnStop;

  @Option(
      names = "--max-input-delay",
      paramLabel = "SECONDS",
      description = "The node's max_input_delay: how late a stamp may be; 0 for any. Default: 0.5.")
  private Optional<Double> maxDelaySeconds;

  @Mixin private DeviceOption device;

  @Override
  public Integer call() {
    StopPolicy.Limits limits = limits();
    Model model = new ModelFolder(folder).read();
    List<Recording> recordings = recordings(names);
    recordings.forEach(model.layout().inputs()::in);
    requireUsableOutputs(recordings.size());
    List<Outcome> outcomes = new ArrayList<>();
    // The files open first, so that a bad path shows before the work. A null resource is skipped.
    try (ScoresCsv scores = scoresFile.map(ScoresCsv::new).orElse(null);
        ReportFile report =
            reportFile.map(file -> new ReportFile(file, model, recordings.size())).orElse(null);
        OutputBag bag = bagPath.map(OutputBag::new).orElse(null);
        SolveSession field = model.load(device.get())) {
      var outputs =
          new Outputs(
              Optional.ofNullable(scores), Optional.ofNullable(report), Optional.ofNullable(bag));
      recordings.forEach(
          recording -> outcomes.add(outputs.replay(model, field, recording, limits)));
      outputs.commit();
    }
    ReplayResult result = ReplayResult.of(model, outcomes);
    print(json ? Text.json(result) : result.inWords());
    return failOnStop && !result.clean() ? Diflo.STOPPED : 0;
  }

  private StopPolicy.Limits limits() {
    if (maxDelaySeconds.filter(seconds -> !(seconds >= 0 && seconds <= 60)).isPresent()) {
      throw new BadInputException("--max-input-delay must be from 0 to 60");
    }
    return maxDelaySeconds
        .map(seconds -> Duration.ofNanos(Nanos.of(seconds)))
        .map(StopPolicy.Limits.DEFAULT::withMaxInputDelay)
        .orElse(StopPolicy.Limits.DEFAULT);
  }

  private void requireUsableOutputs(int recordings) {
    if (bagPath.isPresent() && recordings > 1) {
      throw new BadInputException("--out takes one recording, and there are " + recordings);
    }
    List<Path> paths =
        Stream.of(scoresFile, reportFile, bagPath)
            .flatMap(Optional::stream)
            .map(path -> path.toAbsolutePath().normalize())
            .toList();
    if (Set.copyOf(paths).size() < paths.size()) {
      throw new BadInputException("--scores, --report and --out each need a path of their own");
    }
  }

  /** The files that were asked for, which one pass over each recording fills. */
  private record Outputs(
      Optional<ScoresCsv> scores, Optional<ReportFile> report, Optional<OutputBag> bag) {

    Outcome replay(Model model, Forecaster field, Recording recording, StopPolicy.Limits limits) {
      Optional<ScoredBag> merged = bag.map(file -> new ScoredBag(model, file::write));
      Optional<Timeline> timeline = report.map(file -> file.page().timeline(recording));
      Outcome outcome;
      try (var conflicts = new SourceConflicts(recording, model.layout().inputs().in(recording))) {
        outcome =
            Replay.run(
                model,
                field,
                recording,
                limits,
                conflicts.andThen(input -> merged.ifPresent(messages -> messages.add(input))),
                assessment -> {
                  scores.ifPresent(csv -> csv.add(recording, assessment));
                  timeline.ifPresent(line -> line.add(assessment));
                  merged.ifPresent(messages -> messages.add(assessment));
                });
      }
      merged.ifPresent(ScoredBag::finish);
      timeline.ifPresent(line -> report.orElseThrow().page().add(line, outcome));
      return outcome;
    }

    void commit() {
      bag.ifPresent(OutputBag::commit);
      scores.ifPresent(ScoresCsv::commit);
      report.ifPresent(ReportFile::commit);
    }
  }
}
