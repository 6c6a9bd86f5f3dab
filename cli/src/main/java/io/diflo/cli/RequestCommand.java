package io.diflo.cli;

import io.diflo.console.Text;
import io.diflo.node.supervisor.OperatorRequest;
import java.util.Optional;
import picocli.CommandLine.Mixin;

/** A command that sends a running node one request, and prints its answer. */
abstract class RequestCommand extends Subcommand {
  static final String EXIT_STATUS = "Exits with 0 if granted, 1 if refused, and 2 with no answer.";

  @Mixin private NodeOptions node;

  /** {@code effect} is what holds once the request is granted. */
  final int send(OperatorRequest request, String effect) {
    Optional<String> refusal = node.ask(request.toString(), client -> client.send(request));
    print(refusal.map(why -> "Refused: " + Text.printable(why)).orElse("Granted: " + effect));
    return refusal.isPresent() ? Diflo.STOPPED : 0;
  }
}
