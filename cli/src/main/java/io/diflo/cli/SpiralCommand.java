package io.diflo.cli;

import io.diflo.model.paper.lab.Budget;
import io.diflo.model.paper.lab.Lab;
import io.diflo.model.paper.lab.Suite;
import io.diflo.model.paper.spiral.SpiralSuite;
import java.nio.file.Path;
import picocli.CommandLine.Command;

@Command(
    name = "spiral",
    description = {
      "Reproduces the paper's regression and generation on a spiral.",
      "Tables: 1 (detection), 7 (ablations), 8 (sensitivity), cost (of S_DOT)."
    },
    footer = "%nExample:%n  diflo bench spiral --table 1,7")
final class SpiralCommand extends PaperCommand {
  @Override
  Suite suite(Lab lab, Budget budget, Path folder) {
    return new SpiralSuite(lab, budget, folder);
  }
}
