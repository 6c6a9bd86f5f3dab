package io.diflo.cli;

import io.diflo.console.DeviceOption;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.pipeline.CalibrationPipeline;
import io.diflo.msgs.error.BadInputException;
import java.nio.file.Path;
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

  @Parameters(index = "1..*", paramLabel = "RECORDING", arity = "1..*", description = RECORDINGS)
  private List<String> names;

  @Option(
      names = "--false-stops-per-hour",
      paramLabel = "RATE",
      description = "The rate to promise. Default: the strictest that the recordings support.")
  private Optional<Double> rate;

  @Mixin private DeviceOption device;

  @Override
  public Integer call() {
    if (rate.isPresent() && !(rate.get() > 0 && Double.isFinite(rate.get()))) {
      throw new BadInputException("--false-stops-per-hour must be above 0");
    }
    ModelFolder folder = new ModelFolder(model);
    var thresholding =
        new CalibrationPipeline(
            rate.map(OptionalDouble::of).orElse(OptionalDouble.empty()), device.get());
    print(ModelSummary.of(thresholding.run(folder, recordings(names)), folder));
    return 0;
  }
}
