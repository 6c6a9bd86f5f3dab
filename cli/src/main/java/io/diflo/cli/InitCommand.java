package io.diflo.cli;

import io.diflo.console.Text;
import io.diflo.model.config.Proposal;
import io.diflo.model.config.ProposalYaml;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    description = "Prints a commented robot.yaml that suits the recordings.",
    footer = "%nExample:%n  diflo init normal/ > robot.yaml")
final class InitCommand extends Subcommand {
  private static final Logger LOG = LoggerFactory.getLogger(InitCommand.class);

  @Parameters(paramLabel = "RECORDING", arity = "1..*", description = RECORDINGS)
  private List<String> names;

  @Override
  public Integer call() {
    Proposal proposal = Proposal.of(recordings(names));
    proposal.losses().forEach(loss -> LOG.warn("Leaving out {}", Text.printable(loss)));
    print(ProposalYaml.of(proposal, tableOptions()).stripTrailing());
    return 0;
  }
}
