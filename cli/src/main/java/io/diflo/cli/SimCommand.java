package io.diflo.cli;

import io.diflo.console.Text;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.error.BadInputException;
import io.diflo.node.middleware.TransportFactory;
import io.diflo.node.output.Output;
import io.diflo.node.ros.Transport;
import io.diflo.sim.Fault;
import io.diflo.sim.Recorder;
import io.diflo.sim.Robot;
import io.diflo.sim.Simulation;
import java.nio.file.Path;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "sim",
    description = "Records a simulated robot to a bag, or runs it on ROS 2 topics.",
    footer = {
      "%nExamples:",
      "  diflo sim rover --out slip --seconds 60 --fault wheel_slip --onset 40",
      "  ROS_LOCALHOST_ONLY=1 diflo sim arm --live"
    })
final class SimCommand extends Subcommand {
  private static final Logger LOG = LoggerFactory.getLogger(SimCommand.class);

  /** Recordings all start at one time, so that a seed always gives the same bag. */
  private static final long RECORDED_START_NANOS = 1_700_000_000_000_000_000L;

  private static final double DEFAULT_ONSET_SECONDS = 10;
  private static final double MAX_SECONDS = 1e6;

  @Parameters(paramLabel = "rover|arm", description = "The robot.")
  private Robot robot;

  @Option(
      names = "--out",
      paramLabel = "BAG",
      description = "Record to a new bag folder, or to a file that ends in .mcap.")
  private Optional<Path> out;

  @Option(names = "--live", description = "Publish in real time, and obey the node's stop.")
  private boolean live;

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "How long to run. --out needs it; --live goes on until Ctrl-C without it.")
  private Optional<Double> seconds;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Picks the route and the noise. Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Option(
      names = "--fault",
      paramLabel = "KIND",
      description =
          "payload, friction, weak_actuator, wheel_slip, collision, sensor_bias, sensor_drift or"
              + " sensor_freeze.")
  private Optional<Fault.Kind> kind;

  @Option(names = "--onset", paramLabel = "S", description = "When the fault begins. Default: 10.")
  private Optional<Double> onsetSeconds;

  @Option(names = "--size", paramLabel = "X", description = "From 0 to 10. Default: 1, moderate.")
  private Optional<Double> size;

  @Option(
      names = "--target",
      paramLabel = "T",
      description = "The wheel, joint or sensor channel that the fault strikes.")
  private Optional<String> target;

  @Option(names = "--cmd-vel", description = "With --out, also record the rover's /cmd_vel.")
  private boolean withCommands;

  @Option(names = "--node", paramLabel = "NAME", description = "The node to obey. Default: /diflo.")
  private Optional<String> node;

  @Option(names = "--free", description = "With --live, obey no node.")
  private boolean free;

  @Override
  public Integer call() {
    requireOneMode();
    if (seconds.filter(s -> !(s > 0 && s <= MAX_SECONDS)).isPresent()) {
      throw new BadInputException("--seconds must be above 0, and at most a million");
    }
    Optional<Fault> fault = fault();
    if (out.isPresent()) {
      record(start(RECORDED_START_NANOS, fault), out.get());
    } else {
      TransportFactory transports = TransportFactory.fromEnvironment(System.getenv());
      CleanShutdown.run(() -> drive(transports, fault));
    }
    return 0;
  }

  private void requireOneMode() {
    if (live == out.isPresent()) {
      throw new BadInputException("give either --out BAG or --live");
    }
    if (!live && (free || node.isPresent())) {
      throw new BadInputException("--node and --free go with --live");
    }
    if (withCommands && (live || robot != Robot.ROVER)) {
      throw new BadInputException("--cmd-vel goes with the rover and --out");
    }
    if (free && node.isPresent()) {
      throw new BadInputException("give either --node or --free");
    }
  }

  private Optional<Fault> fault() {
    if (kind.isEmpty() && (onsetSeconds.isPresent() || size.isPresent() || target.isPresent())) {
      throw new BadInputException("--onset, --size and --target need a --fault");
    }
    double onset = onsetSeconds.orElse(DEFAULT_ONSET_SECONDS);
    if (kind.isPresent() && seconds.filter(s -> onset >= s).isPresent()) {
      throw new BadInputException(
          "the run would end before the fault begins, at " + onset + " s; see --onset");
    }
    return kind.map(k -> new Fault(k, onset, size.orElse(1.0), target));
  }

  private Simulation start(long startNanos, Optional<Fault> fault) {
    Simulation simulation = robot.start(seed, startNanos);
    fault.ifPresent(simulation::inject);
    return simulation;
  }

  private void record(Simulation simulation, Path path) {
    double length = seconds.orElseThrow(() -> new BadInputException("--out needs --seconds"));
    try (OutputBag bag = new OutputBag(path)) {
      Recorder.record(
          simulation,
          length,
          delivery -> {
            bag.write(delivery);
            if (withCommands && delivery.topic().equals("/odom")) {
              bag.write(
                  Delivery.of(
                      "/cmd_vel", delivery.receivedNanos(), simulation.command().orElseThrow()));
            }
          });
      bag.commit();
    }
    print("Recorded %.2f s to %s".formatted(length, Text.printable(path.toString())));
  }

  private void drive(TransportFactory transports, Optional<Fault> fault) {
    String name = node.map(n -> n.startsWith("/") ? n : "/" + n).orElse(Output.DEFAULT_NODE);
    try (Transport transport = transports.openTool("sim")) {
      Simulation simulation = start(LiveRobot.wallNanos(), fault);
      LiveRobot driven =
          free ? LiveRobot.free(simulation, transport) : new LiveRobot(simulation, transport, name);
      boolean stopped = driven.isStopped();
      if (stopped) {
        LOG.info("Standing until {} gives the all-clear; --free drives without it", name);
      }
      while (driven.seconds() < seconds.orElse(Double.POSITIVE_INFINITY)
          && !Thread.currentThread().isInterrupted()) {
        driven.step();
        if (driven.isStopped() != stopped) {
          stopped = !stopped;
          print("%8.2f s  %s".formatted(driven.seconds(), stopped ? "stopped" : "driving"));
        }
      }
    }
  }
}
