package io.diflo.paper.spiral;

import io.diflo.paper.command.PaperCommand;
import io.diflo.paper.experiment.Budget;
import io.diflo.paper.experiment.CheckpointedTrainer;
import io.diflo.paper.experiment.Suite;
import java.nio.file.Path;
import picocli.CommandLine.Command;

/** {@code diflo bench spiral}. */
@Command(
    name = "spiral",
    description = {
      "Reproduces the paper's regression and generation on a spiral.",
      "Tables: 1 (detection), 7 (ablations), 8 (sensitivity), cost (of S_DOT)."
    },
    footer = "%nExample:%n  diflo bench spiral --table 1,7")
public final class SpiralCommand extends PaperCommand {
  @Override
  protected Suite suite(CheckpointedTrainer trainer, Budget budget, Path folder) {
    return new SpiralSuite(trainer, budget, folder);
  }
}
