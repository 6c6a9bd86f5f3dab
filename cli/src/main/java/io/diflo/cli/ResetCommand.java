package io.diflo.cli;

import io.diflo.node.supervisor.OperatorRequest;
import picocli.CommandLine.Command;

@Command(
    name = "reset",
    description = {
      "Releases a running node's latched stop, if its cause has gone. The robot may move.",
      RequestCommand.EXIT_STATUS
    },
    footer = "%nExample:%n  diflo reset --node /r1/diflo")
final class ResetCommand extends RequestCommand {
  @Override
  public Integer call() {
    return send(OperatorRequest.RESET, "no stop is latched");
  }
}
