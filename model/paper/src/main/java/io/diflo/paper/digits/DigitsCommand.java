package io.diflo.paper.digits;

import io.diflo.msgs.error.BadInputException;
import io.diflo.paper.command.ImageSetOptions;
import io.diflo.paper.command.PaperCommand;
import io.diflo.paper.experiment.Budget;
import io.diflo.paper.experiment.CheckpointedTrainer;
import io.diflo.paper.experiment.Suite;
import io.diflo.paper.image.ImageSet;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code diflo bench digits}. */
@Command(
    name = "digits",
    description = {
      "Reproduces the paper's style transfer from MNIST to SVHN.",
      "Tables: 3 (detection), 5 (solvers), 6 (miners), 10 (DiffPath), cost (of S_DOT)."
    },
    footer = "%nExample:%n  diflo bench digits --mnist mnist --svhn svhn --kmnist kmnist")
public final class DigitsCommand extends PaperCommand {
  @Option(
      names = "--mnist",
      paramLabel = "DIR",
      required = true,
      description = "MNIST's IDX files.")
  private Path mnist;

  @Option(
      names = "--svhn",
      paramLabel = "DIR",
      description = "SVHN's train_32x32.mat and test_32x32.mat. Default: drawn digits stand in.")
  private Optional<Path> svhn;

  @Option(
      names = "--outliers",
      paramLabel = "DIR",
      description = "Any pictures, for outlier exposure in Table 6. The paper's are Omniglot.")
  private Optional<Path> outliers;

  @Option(
      names = "--invert-outliers",
      description = "For dark strokes on white, like Omniglot's: MNIST's are light on black.")
  private boolean invertOutliers;

  @Mixin private ImageSetOptions imageSets;

  @Override
  protected Suite suite(CheckpointedTrainer trainer, Budget budget, Path folder) {
    Map<ImageSet, Path> offManifold = imageSets.folders();
    if (offManifold.isEmpty()) {
      throw new BadInputException(
          "nothing to detect: give --fashion or --kmnist, or install dataset-fashion-mnist");
    }
    if (invertOutliers && outliers.isEmpty()) {
      throw new BadInputException("--invert-outliers needs --outliers");
    }
    var sources = new DigitsSuite.Sources(mnist, svhn, offManifold, outliers, invertOutliers);
    return new DigitsSuite(trainer, budget, folder, sources);
  }
}
