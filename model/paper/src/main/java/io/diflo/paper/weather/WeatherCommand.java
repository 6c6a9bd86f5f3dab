package io.diflo.paper.weather;

import io.diflo.paper.command.ImageSetOptions;
import io.diflo.paper.command.PaperCommand;
import io.diflo.paper.experiment.Budget;
import io.diflo.paper.experiment.CheckpointedTrainer;
import io.diflo.paper.experiment.Suite;
import io.diflo.paper.image.ImageSet;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code diflo bench weather}. */
@Command(
    name = "weather",
    description = {
      "Reproduces the paper's six-hour temperature forecast on ERA5.",
      "Tables: 2 (forecasts and hot spots), 4 (far-off conditions), 6 (miners), 9 (sensitivity), 10 (DiffPath), cost (of S_DOT)."
    },
    footer = "%nExample:%n  diflo bench weather --era5 t2m-*.nc --table 2,4")
public final class WeatherCommand extends PaperCommand {
  @Option(
      names = "--era5",
      paramLabel = "FILE",
      required = true,
      arity = "1..*",
      description = "NetCDF-4 files of two-metre temperature, all of one area.")
  private List<Path> era5;

  @Option(names = "--mnist", paramLabel = "DIR", description = "MNIST's IDX files, for Table 4.")
  private Optional<Path> mnist;

  @Mixin private ImageSetOptions imageSets;

  @Override
  protected Suite suite(CheckpointedTrainer trainer, Budget budget, Path folder) {
    Map<ImageSet, Path> farOff = imageSets.folders();
    mnist.ifPresent(path -> farOff.put(ImageSet.MNIST, path));
    return new WeatherSuite(trainer, budget, folder, era5, farOff);
  }
}
