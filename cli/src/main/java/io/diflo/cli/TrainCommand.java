package io.diflo.cli;

import io.diflo.console.DeviceOption;
import io.diflo.console.StepsOption;
import io.diflo.console.Text;
import io.diflo.model.config.Proposal;
import io.diflo.model.config.RobotConfig;
import io.diflo.model.config.RobotYaml;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.Excerpt;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.pipeline.TrainingPipeline;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.table.TableOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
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
    footer = "%nExample:%n  diflo train --out model normal/")
final class TrainCommand extends Subcommand {
  private static final Logger LOG = LoggerFactory.getLogger(TrainCommand.class);

  @Parameters(paramLabel = "RECORDING", arity = "1..*", description = RECORDINGS)
  private List<String> names;

  @Option(names = "--out", paramLabel = "MODEL", required = true, description = "The new folder.")
  private Path out;

  @Option(
      names = "--config",
      paramLabel = "robot.yaml",
      description = "The channels and the rate. Default: what 'diflo init' prints.")
  private Optional<Path> config;

  @Option(names = "--seed", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Option(names = "--force", description = "Replace the model in MODEL.")
  private boolean force;

  @Option(
      names = "--report",
      paramLabel = "F.html",
      description = "Where the report goes. Default: MODEL.html, beside the folder.")
  private Optional<Path> report;

  @Mixin private StepsOption steps;
  @Mixin private DeviceOption device;

  @Override
  public Integer call() {
    Recipe recipe = steps.recipe();
    Path page = reportPath();
    Optional<RobotConfig> given = config.map(RobotYaml::read);
    List<Recording> recordings =
        recordings(names, given.map(RobotConfig::tables).orElse(TableOptions.NONE));
    RobotConfig robot = given.orElseGet(() -> Proposal.of(recordings).requireLossless());
    ModelFolder folder = new ModelFolder(out);
    Model model =
        new TrainingPipeline(recipe, seed, device.get()).run(robot, recordings, folder, force);
    print(ModelSummary.of(model, folder));
    try (SolveSession field = model.load(device.get())) {
      List<Recording> heldOut =
          model.thresholds().calibratedOn().stream().map(e -> part(e, recordings)).toList();
      ReportFile.write(page, model, field, heldOut);
      print("Its report is " + Text.printable(page.toString()));
    } catch (BadInputException e) {
      LOG.warn("The model is saved, but has no report: {}", Text.printable("" + e.getMessage()));
    }
    return 0;
  }

  private Path reportPath() {
    Path folder = out.toAbsolutePath().normalize();
    Path page = report.orElse(Path.of(folder + ".html"));
    if (page.toAbsolutePath().normalize().startsWith(folder)) {
      throw new BadInputException("the report cannot go inside the model's folder " + out);
    }
    return page;
  }

  /** The range is widened to whole milliseconds, so that it keeps the excerpt's own ends. */
  private static Recording part(Excerpt excerpt, List<Recording> recordings) {
    Recording whole =
        recordings.stream()
            .filter(recording -> recording.name().equals(excerpt.recording()))
            .findFirst()
            .orElseThrow();
    return whole.between(Math.max(0, excerpt.fromSeconds() - 0.001), excerpt.toSeconds() + 0.001);
  }
}
