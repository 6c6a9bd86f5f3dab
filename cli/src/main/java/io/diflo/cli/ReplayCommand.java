package io.diflo.cli;

import io.diflo.cli.ReplayResult.Failure;
import io.diflo.console.DeviceOption;
import io.diflo.console.Text;
import io.diflo.model.flow.SolvePool;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.parallel.OrderedJobs;
import io.diflo.model.signal.Nanos;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.table.TableOptions;
import io.diflo.node.monitor.StopPolicy;
import io.diflo.node.replay.Outcome;
import io.diflo.node.replay.Replay;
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

  @Option(
      names = "--predictions",
      paramLabel = "F.csv",
      description = "Write every prediction, with its band and what then happened.")
  private Optional<Path> predictionsFile;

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

  private final OrderedJobs jobs = OrderedJobs.onEveryCore();
  private final List<Outcome> outcomes = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();

  @Override
  public Integer call() {
    StopPolicy.Limits limits = limits();
    Model model = new ModelFolder(folder).read();
    List<Recording> recordings = open(model);
    requireUsableOutputs(recordings.size() + failures.size());
    predictionsFile
        .flatMap(file -> model.whyNoBands())
        .ifPresent(
            why -> spec().commandLine().getErr().println("diflo: low and high stay empty: " + why));
    if (!recordings.isEmpty()) {
      replay(model, recordings, limits);
    }
    ReplayResult result = ReplayResult.of(model, outcomes, failures);
    if (!outcomes.isEmpty()) {
      print(json ? Text.json(result) : result.inWords());
    }
    for (Failure failure : failures) {
      spec().commandLine().getErr().println("diflo: " + Text.printable(failure.error()));
    }
    if (!failures.isEmpty()) {
      return Diflo.BAD_INPUT;
    }
    return failOnStop && !result.clean() ? Diflo.STOPPED : 0;
  }

  /** The recordings that open, and have the model's topics. The others become failures. */
  private List<Recording> open(Model model) {
    Recording.Faults faults = (name, fault) -> failures.add(Failure.of(name, fault));
    return recordings(names, TableOptions.NONE, faults).stream()
        .filter(found -> fits(model, found))
        .toList();
  }

  private boolean fits(Model model, Recording recording) {
    try {
      model.layout().inputs().in(recording);
      return true;
    } catch (BadInputException e) {
      failures.add(Failure.of(recording.name(), e));
      return false;
    }
  }

  private void replay(Model model, List<Recording> recordings, StopPolicy.Limits limits) {
    // The files open first, so that a bad path shows before the work. A null resource is skipped.
    try (ReplayCsv scores =
            scoresFile.map(file -> new ReplayCsv(file, ScoreRows.COLUMNS)).orElse(null);
        ReplayCsv predictions =
            predictionsFile.map(file -> new ReplayCsv(file, PredictionRows.COLUMNS)).orElse(null);
        ReportFile report =
            reportFile.map(file -> new ReportFile(file, model, recordings.size())).orElse(null);
        OutputBag bag = bagPath.map(OutputBag::new).orElse(null);
        SolvePool field = Replay.load(model, device.get())) {
      var outputs =
          new ReplayOutputs(
              model,
              Optional.ofNullable(scores),
              Optional.ofNullable(predictions),
              Optional.ofNullable(report),
              Optional.ofNullable(bag));
      jobs.run(
          recordings,
          recording -> outputs.replay(field, recording, limits),
          pass -> pass.deliver(outcomes::add, failures::add));
      if (!outcomes.isEmpty()) {
        outputs.commit(failures);
      }
    }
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
        Stream.of(scoresFile, predictionsFile, reportFile, bagPath)
            .flatMap(Optional::stream)
            .map(path -> path.toAbsolutePath().normalize())
            .toList();
    if (Set.copyOf(paths).size() < paths.size()) {
      throw new BadInputException(
          "--scores, --predictions, --report and --out each need a path of their own");
    }
  }
}
