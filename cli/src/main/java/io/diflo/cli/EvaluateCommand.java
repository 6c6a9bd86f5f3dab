package io.diflo.cli;

import io.diflo.cli.report.Page;
import io.diflo.console.DeviceOption;
import io.diflo.console.Text;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.msgs.recording.Recording;
import io.diflo.node.evaluation.Evaluation;
import io.diflo.node.evaluation.Regressions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "evaluate",
    description = {
      "Says what a model would catch, by injecting faults into normal recordings.",
      "It also measures the false stops and the prediction error on them."
    },
    footer = "%nExample:%n  diflo evaluate new --against old other_day/ --report sensitivity.html")
final class EvaluateCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "MODEL", description = "The model's folder.")
  private Path folder;

  @Parameters(index = "1..*", paramLabel = "RECORDING", arity = "1..*", description = RECORDINGS)
  private List<String> names;

  @Option(
      names = "--against",
      paramLabel = "OLD",
      description = "Set this model beside it, and exit with status 1 if MODEL is worse.")
  private Optional<Path> against;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Option(names = "--report", paramLabel = "F.html", description = "Draw the table as a picture.")
  private Optional<Path> report;

  @Mixin private DeviceOption device;

  @Override
  public Integer call() throws IOException {
    Model model = new ModelFolder(folder).read();
    Optional<Model> oldModel = against.map(path -> new ModelFolder(path).read());
    List<Recording> recordings = recordings(names);
    // The file opens first, so that a bad path shows before the work. A null resource is skipped.
    try (OutputFile page = report.map(path -> new OutputFile(path, Page.OPENING)).orElse(null)) {
      Evaluation evaluation = Evaluation.of(model, recordings, device.get());
      Optional<Evaluation> old = oldModel.map(m -> Evaluation.of(m, recordings, device.get()));
      List<String> regressions = old.map(o -> Regressions.of(evaluation, o)).orElse(List.of());
      var text = new EvaluationText(evaluation, old, regressions);
      if (page != null) {
        page.writer().write(EvaluationPage.of(text));
        page.commit();
      }
      print(json ? Text.json(EvaluationJson.of(evaluation, old, regressions)) : text.inWords());
      return regressions.isEmpty() ? 0 : Diflo.STOPPED;
    }
  }
}
