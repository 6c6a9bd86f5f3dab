package io.diflo.cli;

import io.diflo.console.DeviceOption;
import io.diflo.console.Signals;
import io.diflo.model.device.Device;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.node.arguments.Parameters;
import io.diflo.node.arguments.RosArguments;
import io.diflo.node.live.Node;
import io.diflo.node.live.StartupStop;
import io.diflo.node.middleware.TransportFactory;
import io.diflo.node.mqtt.FleetLink;
import io.diflo.node.ros.Transport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description = "Runs the ROS 2 node /diflo, which publishes predictions and the safety stop.",
    footer = {
      "%nParameters, which win over the options of the same meaning:",
      "  use_sim_time      follow /clock (false)",
      "  max_verdict_age   seconds until an all-clear becomes an overrun (0.1)",
      "  max_input_delay   seconds that a stamp may be off the clock; 0 for any (0.5)",
      "  override_seconds  how long ~/override lifts an extrapolation stop (0: never)",
      "  cmd_vel_gate      off, twist or twist_stamped: cmd_vel_in to cmd_vel (off)",
      "  state_dir, device",
      "%nExample:",
      "  diflo run model --ros-args -r /odom:=/base/odom -p cmd_vel_gate:=twist"
    })
final class RunCommand extends Subcommand {
  @CommandLine.Parameters(paramLabel = "MODEL", description = "The model's folder.")
  private Path folder;

  @Mixin private RosOption rosOption;

  @Option(
      names = "--max-verdict-age",
      paramLabel = "SECONDS",
      description = "How old an all-clear may be before it is an overrun. Default: 0.1.")
  private Optional<Double> maxAgeSeconds;

  @Option(
      names = "--state-dir",
      paramLabel = "DIR",
      description = "Where a latched stop outlives a restart. Default: ~/.local/state/diflo.")
  private Optional<Path> stateFolder;

  @Mixin private DeviceOption device;

  @Mixin private MqttOptions mqtt;

  @Override
  public Integer call() {
    List<String> words = new ArrayList<>();
    maxAgeSeconds.ifPresent(age -> words.addAll(List.of("-p", "max_verdict_age:=" + age)));
    words.addAll(rosOption.words());
    RosArguments ros = RosArguments.parse(words);
    // A logger reads this as it is made, so it comes before any other work.
    ros.logLevel()
        .ifPresent(
            level -> System.setProperty("org.slf4j.simpleLogger.log.io.diflo", level.name()));
    Path state = stateFolder.orElseGet(Parameters::defaultStateFolder);
    Parameters parameters = ros.parameters(Parameters.defaults(state, device.get()));
    parameters.device().require();
    TransportFactory transports = TransportFactory.fromEnvironment(System.getenv());
    var settings = new Node.Settings(ros.names(), parameters, transports.domainId());
    Optional<MqttOptions.Fleet> fleet = mqtt.fleet(settings);
    Signals.interrupt(
        () -> {
          // The robot hears the stop first: the model and TensorFlow take seconds to load.
          try (Transport transport = transports.open(settings.name());
              StartupStop startup = new StartupStop(transport, settings)) {
            run(new ModelFolder(folder).read(), startup, parameters.device(), fleet);
          }
        });
    return 0;
  }

  private static void run(
      Model model, StartupStop startup, Device device, Optional<MqttOptions.Fleet> fleet) {
    Optional<FleetLink> link = fleet.map(to -> FleetLink.open(to.broker(), to.robot(), model));
    try (Node node = new Node(model, startup, verdict -> link.ifPresent(l -> l.offer(verdict)));
        SolveSession field = model.load(device)) {
      node.run(field);
    } finally {
      // After the node, whose last verdict it still has to send.
      link.ifPresent(FleetLink::close);
    }
  }
}
