package io.diflo.cli;

import io.diflo.node.middleware.TransportFactory;
import java.util.Optional;
import picocli.CommandLine.Option;

/** {@code --transport}, for the commands that are a node or talk to one. */
final class TransportOption {
  @Option(
      names = "--transport",
      paramLabel = "builtin|rcljava",
      description =
          "Cyclone DDS without ROS, or rcljava on the sourced ROS 2's middleware."
              + " Default: $$DIFLO_TRANSPORT, or else builtin.")
  private Optional<TransportFactory.Kind> kind;

  /** For the graph that the environment names. */
  TransportFactory factory() {
    return kind.map(chosen -> TransportFactory.fromEnvironment(System.getenv(), chosen))
        .orElseGet(() -> TransportFactory.fromEnvironment(System.getenv()));
  }
}
