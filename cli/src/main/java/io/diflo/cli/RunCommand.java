package io.diflo.cli;

import static java.util.stream.Collectors.toSet;

import io.diflo.console.DeviceOption;
import io.diflo.console.MsgPathOption;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.msgs.schema.InstalledTypes;
import io.diflo.node.arguments.Parameters;
import io.diflo.node.arguments.RosArguments;
import io.diflo.node.live.Node;
import io.diflo.node.live.StartupStop;
import io.diflo.node.middleware.TransportFactory;
import io.diflo.node.mqtt.FleetLink;
import io.diflo.node.recorder.BackgroundRecorder;
import io.diflo.node.ros.Transport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description = "Runs the ROS 2 node /diflo, which publishes predictions and the safety stop.",
    footer = {
      "%nParameters, which win over the options of the same meaning:",
      "  use_sim_time         follow /clock (false)",
      "  max_verdict_age      seconds until an all-clear becomes an overrun (0.1)",
      "  max_input_delay      seconds that a stamp may be off; 0 for any (0.5)",
      "  override_seconds     how long ~/override lifts an extrapolation (0: never)",
      "  latch_input_faults   bad input and overruns wait for a reset too (false)",
      "  cmd_vel_gate         off, twist or twist_stamped: cmd_vel_in to cmd_vel (off)",
      "  caution_speed        the share of each command that passes in a caution (1)",
      "  black_box_megabytes  the disk for bags of latched stops; 0 for none (500)",
      "  black_box_topics     further topics for those bags, as in [/scan, /tf]",
      "  shadow, state_dir, device",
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
      description = "Holds the latch, the event log and the bags. Default: ~/.local/state/diflo.")
  private Optional<Path> stateFolder;

  @Option(
      names = "--shadow",
      description =
          "Only log and record would-be stops. Nothing tells the robot to stop, or to go.")
  private boolean shadow;

  @Mixin private TransportOption transportOption;

  @Mixin private MsgPathOption furtherTypes;

  @Mixin private DeviceOption device;

  @Mixin private MqttOptions mqtt;

  @Override
  public Integer call() {
    List<String> words = new ArrayList<>();
    maxAgeSeconds.ifPresent(age -> words.addAll(List.of("-p", "max_verdict_age:=" + age)));
    if (shadow) {
      words.addAll(List.of("-p", "shadow:=true"));
    }
    words.addAll(rosOption.words());
    RosArguments ros = RosArguments.parse(words);
    // A logger reads this as it is made, so it comes before any other work.
    ros.logLevel()
        .ifPresent(
            level -> System.setProperty("org.slf4j.simpleLogger.log.io.diflo", level.name()));
    Path state = stateFolder.orElseGet(Parameters::defaultStateFolder);
    Parameters parameters = ros.parameters(Parameters.defaults(state, device.get()));
    parameters.device().require();
    TransportFactory transports = transportOption.factory();
    var settings = new Node.Settings(ros.names(), parameters, transports.domainId());
    Optional<MqttOptions.Fleet> fleet = mqtt.fleet(settings);
    InstalledTypes types = furtherTypes.types();
    CleanShutdown.run(
        () -> {
          // The robot hears the stop first: the model and TensorFlow take seconds to load.
          try (Transport transport = transports.open(settings.name());
              StartupStop startup = new StartupStop(transport, settings)) {
            run(startup, settings, fleet, node -> recorder(node, settings, transports, types));
          }
        });
    return 0;
  }

  /** Feeds {@code black_box_topics}, if there are any, to the node's black box. */
  private static Optional<BackgroundRecorder> recorder(
      Node node, Node.Settings settings, TransportFactory transports, InstalledTypes types) {
    Set<String> topics =
        settings.parameters().blackBoxTopics().stream()
            .map(settings.names()::topic)
            .collect(toSet());
    return topics.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new BackgroundRecorder(transports.openTool("black_box"), types, topics, node::record));
  }

  private void run(
      StartupStop startup,
      Node.Settings settings,
      Optional<MqttOptions.Fleet> fleet,
      Function<Node, Optional<BackgroundRecorder>> furtherTopics) {
    Model model = new ModelFolder(folder).read();
    Optional<FleetLink> link = fleet.map(to -> FleetLink.open(to.broker(), to.robot(), model));
    Optional<BackgroundRecorder> recorder = Optional.empty();
    Node.Listener listener = link.isPresent() ? link.get() : verdict -> {};
    try (Node node = new Node(model, startup, listener);
        SolveSession field = model.load(settings.parameters().device())) {
      recorder = furtherTopics.apply(node);
      node.run(field);
    } finally {
      // After the node, whose last verdict it still has to send.
      link.ifPresent(FleetLink::close);
      recorder.ifPresent(BackgroundRecorder::close);
    }
  }
}
