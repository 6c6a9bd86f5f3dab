package io.diflo.cli;

import io.diflo.console.DeviceOption;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.pipeline.CalibrationPipeline;
import io.diflo.model.pipeline.CheckedModel;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "calibrate",
    description =
        "Sets a model's thresholds again, from normal recordings that it did not train on.",
    footer = "%nExample:%n  diflo calibrate model long_shift --false-stops-per-hour 1")
final class CalibrateCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "MODEL", description = "The model's folder.")
  private Path model;

  @Parameters(index = "1..*", paramLabel = "RECORDING", arity = "0..*", description = RECORDINGS)
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--false-stops-per-hour",
      paramLabel = "RATE",
      description = "The rate to promise. Default: the strictest that the recordings support.")
  private Optional<Double> rate;

  @Option(names = "--rollback", description = "Go back to the calibration before the last.")
  private boolean rollBack;

  @Mixin private TrainingReport report;
  @Mixin private DeviceOption device;

  @Override
  public Integer call() {
    if (rate.isPresent() && !(rate.get() > 0 && Double.isFinite(rate.get()))) {
      throw new BadInputException("--false-stops-per-hour must be above 0");
    }
    if (rollBack ? !names.isEmpty() || rate.isPresent() : names.isEmpty()) {
      throw new BadInputException(
          "give either --rollback alone, or recordings; see 'diflo calibrate --help'");
    }
    Path page = report.pathFor(model);
    ModelFolder folder = new ModelFolder(model);
    if (rollBack) {
      Optional<Model> before = folder.beginRecalibration().model();
      printThresholds(folder.rollBack(), before, folder);
      TrainingReport.withdraw(page);
      return 0;
    }
    List<Recording> recordings = recordings(names);
    CalibrationPipeline.Change change =
        new CalibrationPipeline(
                rate.map(OptionalDouble::of).orElse(OptionalDouble.empty()), device.get())
            .run(folder, recordings);
    printThresholds(change.after().model(), change.before().map(CheckedModel::model), folder);
    print(ModelSummary.biases(change.after().biases(), change.before().map(CheckedModel::biases)));
    TrainingReport.write(page, change.after(), recordings, device.get()).ifPresent(this::print);
    return 0;
  }

  private void printThresholds(Model after, Optional<Model> before, ModelFolder folder) {
    print(ModelSummary.of(after, folder));
    print(ThresholdText.table(after, before));
  }
}
