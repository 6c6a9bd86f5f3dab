package io.diflo.cli;

import io.diflo.console.DeviceOption;
import io.diflo.console.Text;
import io.diflo.model.device.Device;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.pipeline.DeviceTrial;
import io.diflo.model.signal.Feed;
import io.diflo.model.signal.Nanos;
import io.diflo.msgs.error.BadInputException;
import io.diflo.node.arguments.Parameters;
import io.diflo.node.arguments.RosArguments;
import io.diflo.node.doctor.Finding;
import io.diflo.node.doctor.InputCheck;
import io.diflo.node.middleware.TransportFactory;
import io.diflo.node.ros.EmptyGraph;
import io.diflo.node.ros.Transport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "doctor",
    description = {
      "Checks TensorFlow, the GPU, DDS, and whether a model's topics and channels arrive.",
      "Give it the node's --ros-args, so that it listens to the same topics on the same clock.",
      "Exits with 1 if something fails that the node needs."
    },
    footer = "%nExample:%n  ROS_DOMAIN_ID=7 diflo doctor model --ros-args -r /odom:=/base/odom")
final class DoctorCommand extends Subcommand {
  private static final int MAX_SECONDS = 3600;

  @CommandLine.Parameters(
      arity = "0..1",
      paramLabel = "MODEL",
      description = "The model's folder. Without it, only this machine is checked.")
  private Optional<Path> folder;

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "How long to listen to the model's topics. Default: ${DEFAULT-VALUE}.")
  private double seconds = 3;

  @Mixin private DeviceOption deviceOption;

  @Mixin private TransportOption transportOption;

  @Mixin private RosOption rosOption;

  @Override
  public Integer call() {
    if (!(seconds >= 1 && seconds <= MAX_SECONDS)) {
      throw new BadInputException("--seconds must be from 1 to " + MAX_SECONDS);
    }
    RosArguments ros = RosArguments.parse(rosOption.words());
    var parameters =
        ros.parameters(Parameters.defaults(Parameters.defaultStateFolder(), deviceOption.get()));
    Device device = parameters.device();
    Optional<String> clockTopic =
        Optional.of(ros.names().topic("/clock")).filter(topic -> parameters.useSimTime());
    Optional<Model> model = folder.map(path -> new ModelFolder(path).read());
    List<Finding> findings = new ArrayList<>();
    findings.add(check("TensorFlow", () -> describe(DeviceTrial.on(Device.CPU))));
    findings.add(gpu(device));
    model.ifPresent(present -> findings.add(check("model", () -> load(present, device))));
    findings.addAll(graph(model.map(m -> ros.names().feeds(m.layout().inputs())), clockTopic));
    print(Text.table(3, findings.stream().map(DoctorCommand::row).toList()));
    return findings.stream().anyMatch(finding -> finding.level() == Finding.Level.FAIL) ? 1 : 0;
  }

  /** Only {@code --device gpu} needs one. */
  private static Finding gpu(Device device) {
    if (device == Device.CPU) {
      return Finding.ok("GPU", "not asked for");
    }
    Finding gpu = check("GPU", () -> describe(DeviceTrial.on(Device.GPU)));
    return gpu.level() == Finding.Level.FAIL && device == Device.AUTO
        ? Finding.warn("GPU", gpu.detail() + "; the CPU will do")
        : gpu;
  }

  private static String load(Model model, Device device) {
    try (SolveSession session = model.load(device)) {
      return model.id() + " gives its calibrated scores on " + session.placement();
    }
  }

  private List<Finding> graph(Optional<List<Feed>> feeds, Optional<String> clockTopic) {
    TransportFactory transports = transportOption.factory();
    Transport transport;
    try {
      transport = transports.openTool("doctor");
    } catch (BadInputException e) {
      return List.of(Finding.fail("DDS", String.valueOf(e.getMessage())));
    }
    try (transport) {
      List<Finding> findings = new ArrayList<>();
      if (transports.kind() == TransportFactory.Kind.BUILTIN) {
        findings.add(Finding.ok("DDS", "Cyclone DDS joins domain " + transports.domainId()));
        EmptyGraph.obstacle(System.getenv())
            .ifPresent(why -> findings.add(Finding.warn("discovery", why)));
      } else {
        findings.add(Finding.ok("DDS", "rcljava joins domain " + transports.domainId()));
      }
      Duration span = Duration.ofNanos(Nanos.of(seconds));
      feeds.ifPresent(
          present -> findings.addAll(new InputCheck(transport, present, clockTopic).listen(span)));
      return findings;
    }
  }

  /** A native library that does not load is what this command is there to report. */
  private static Finding check(String subject, Supplier<String> attempt) {
    try {
      return Finding.ok(subject, attempt.get());
    } catch (BadInputException e) {
      return Finding.fail(subject, String.valueOf(e.getMessage()));
    } catch (LinkageError e) {
      return Finding.fail(subject, "does not load: " + e);
    }
  }

  private static String describe(DeviceTrial trial) {
    return "version " + trial.version() + " trains and solves on " + trial.placement();
  }

  private static List<String> row(Finding finding) {
    String level = finding.level().name().toLowerCase(Locale.ROOT);
    return List.of(level, finding.subject(), finding.detail());
  }
}
