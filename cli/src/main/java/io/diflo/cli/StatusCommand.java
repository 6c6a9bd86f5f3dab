package io.diflo.cli;

import io.diflo.console.Text;
import io.diflo.node.supervisor.NodeClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "status",
    description = {
      "Asks a running node for its verdict, and how often it has stopped.",
      "Exits with 0 if the robot may move, 1 if not or in shadow mode, and 2 with no answer."
    },
    footer = "%nExample:%n  diflo status --node /r1/diflo --json")
final class StatusCommand extends Subcommand {
  @Mixin private NodeOptions node;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Override
  public Integer call() {
    StatusResult result = StatusResult.of(node.fullName(), node.ask("status", NodeClient::summary));
    print(json ? Text.json(result) : result.inWords());
    return result.clear() ? 0 : Diflo.STOPPED;
  }
}
