package io.diflo.cli;

import io.diflo.model.signal.Nanos;
import io.diflo.msgs.error.BadInputException;
import io.diflo.node.arguments.Names;
import io.diflo.node.output.Output;
import io.diflo.node.ros.Transport;
import io.diflo.node.supervisor.NodeClient;
import java.time.Duration;
import java.util.function.Function;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options with which a supervisor's command reaches a running node. */
final class NodeOptions {
  private static final int MAX_TIMEOUT_SECONDS = 3600;

  @Option(
      names = "--node",
      paramLabel = "NAME",
      description = "The node's name, with its namespace. Default: /diflo.")
  private String name = Output.DEFAULT_NODE;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long to wait for the node. Default: 10.")
  private double timeoutSeconds = 10;

  @Mixin private TransportOption transportOption;

  String fullName() {
    return Names.of(name).fullName();
  }

  /** Joins the graph that the environment names, for as long as {@code question} takes. */
  <T> T ask(String tool, Function<NodeClient, T> question) {
    if (!(timeoutSeconds > 0 && timeoutSeconds <= MAX_TIMEOUT_SECONDS)) {
      throw new BadInputException("--timeout must be above 0, and at most " + MAX_TIMEOUT_SECONDS);
    }
    Names node = Names.of(name);
    try (Transport transport = transportOption.factory().openTool(tool)) {
      return question.apply(
          new NodeClient(transport, node, Duration.ofNanos(Nanos.of(timeoutSeconds))));
    }
  }
}
