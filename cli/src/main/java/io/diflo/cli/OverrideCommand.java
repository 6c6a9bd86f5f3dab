package io.diflo.cli;

import io.diflo.node.supervisor.OperatorRequest;
import picocli.CommandLine.Command;

@Command(
    name = "override",
    description = {
      "Lifts a running node's extrapolation stop for its override_seconds. The robot may move.",
      RequestCommand.EXIT_STATUS
    },
    footer = "%nExample:%n  diflo override --node /r1/diflo")
final class OverrideCommand extends RequestCommand {
  @Override
  public Integer call() {
    return send(
        OperatorRequest.OVERRIDE, "the stop is lifted for override_seconds, and stays latched");
  }
}
