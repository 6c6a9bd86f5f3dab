package io.diflo.cli;

import io.diflo.msgs.error.BadInputException;
import io.diflo.node.live.Node;
import io.diflo.node.mqtt.Broker;
import io.diflo.node.mqtt.RobotId;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options with which a node reports to its fleet. */
final class MqttOptions {
  /** Where to report, and as whom. */
  record Fleet(Broker broker, RobotId robot) {}

  @Mixin private BrokerOptions brokerOptions;

  @Option(
      names = "--robot-id",
      paramLabel = "ID",
      description = "The robot's name on MQTT. Default: host name, namespace and a machine hash.")
  private Optional<String> robotId;

  /**
   * Empty without {@code --mqtt}.
   *
   * @throws BadInputException if an option, or a file that it names, is wrong
   */
  Optional<Fleet> fleet(Node.Settings node) {
    Optional<Broker> broker = brokerOptions.get();
    if (broker.isEmpty() && robotId.isPresent()) {
      throw new BadInputException("--robot-id needs a broker: add --mqtt URL");
    }
    if (broker.isPresent() && node.parameters().shadow()) {
      throw new BadInputException(
          "a fleet would take a verdict in shadow mode for a real one: leave out --mqtt");
    }
    return broker.map(at -> new Fleet(at, robot(node)));
  }

  private RobotId robot(Node.Settings node) {
    return robotId
        .map(RobotId::new)
        .orElseGet(() -> RobotId.onThisMachine(node.name(), node.domainId()));
  }
}
