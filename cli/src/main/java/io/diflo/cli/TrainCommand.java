package io.diflo.cli;

import io.diflo.console.DeviceOption;
import io.diflo.console.StepsOption;
import io.diflo.model.config.Proposal;
import io.diflo.model.config.RobotConfig;
import io.diflo.model.config.RobotYaml;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.folder.Provenance;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.pipeline.CheckedModel;
import io.diflo.model.pipeline.TrainingPipeline;
import io.diflo.model.pipeline.TrainingRequest;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.table.TableOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "train",
    description = {
      "Trains a model on normal recordings, and calibrates it on them by cross-fitting.",
      "After a kill, the same command goes on where it was."
    },
    footer =
        "%nExamples:%n  diflo train --out model normal/%n  diflo train --from model --out new payload/")
final class TrainCommand extends Subcommand {

  @Parameters(paramLabel = "RECORDING", arity = "0..*", description = RECORDINGS)
  private List<String> names = new ArrayList<>();

  @Option(names = "--out", paramLabel = "MODEL", required = true, description = "The new folder.")
  private Path out;

  @Option(
      names = "--config",
      paramLabel = "robot.yaml",
      description = "The channels and the rate. Default: what 'diflo init' prints.")
  private Optional<Path> config;

  @Option(
      names = "--from",
      paramLabel = "OLD",
      description = "Add the recordings to those of this model, and keep its settings.")
  private Optional<Path> from;

  @Option(
      names = "--normal",
      paramLabel = "RUN@FROM:TO",
      description = "Learn these seconds, however far they stand out. May repeat.")
  private List<String> declaredNormal = new ArrayList<>();

  @Option(names = "--seed", paramLabel = "N", description = "Default: 1.")
  private Optional<Long> seed;

  @Option(names = "--force", description = "Replace the model in MODEL.")
  private boolean force;

  @Mixin private TrainingReport report;

  @Mixin private StepsOption steps;
  @Mixin private DeviceOption device;

  @Override
  public Integer call() {
    if (from.isPresent() ? config.isPresent() : names.isEmpty()) {
      throw new BadInputException(
          from.isPresent()
              ? "--from keeps the old model's channels, so it takes no --config"
              : "name at least one RECORDING; see 'diflo train --help'");
    }
    Optional<Model> old = from.map(path -> new ModelFolder(path).read());
    Optional<Provenance> settings = old.map(model -> model.field().provenance());
    Recipe recipe =
        settings
            .map(s -> steps.recipeOr(s.recipe().training().schedule().steps()))
            .orElseGet(steps::recipe);
    var pipeline =
        new TrainingPipeline(
            recipe, seed.or(() -> settings.map(Provenance::seed)).orElse(1L), device.get());
    Path page = report.pathFor(out);
    ModelFolder folder = new ModelFolder(out);
    folder.requireWritable(force);
    TrainingRequest request = request(old);

    CheckedModel trained = pipeline.run(request, folder, force);
    print(ModelSummary.of(trained.model(), folder));
    print(ModelSummary.biases(trained.biases(), Optional.empty()));
    TrainingReport.write(page, trained, request.recordings(), device.get()).ifPresent(this::print);
    return 0;
  }

  private TrainingRequest request(Optional<Model> old) {
    Optional<RobotConfig> given = config.map(RobotYaml::read);
    TableOptions tables = given.map(RobotConfig::tables).orElse(TableOptions.NONE);
    List<Recording> recordings = recordings(names, tables);
    TrainingRequest request =
        old.isPresent()
            ? TrainingRequest.extending(old.get(), recordings, this::storedRecordings)
            : TrainingRequest.of(
                given.orElseGet(() -> Proposal.of(recordings).requireLossless()), recordings);
    return request.declaringNormal(recordings(declaredNormal, tables));
  }
}
