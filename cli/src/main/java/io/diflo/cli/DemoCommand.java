package io.diflo.cli;

import io.diflo.console.DeviceOption;
import io.diflo.model.config.Proposal;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.pipeline.TrainingPipeline;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.BagWriter;
import io.diflo.msgs.recording.Recording;
import io.diflo.node.live.Node;
import io.diflo.node.live.StartupStop;
import io.diflo.node.middleware.TransportFactory;
import io.diflo.node.output.Output;
import io.diflo.node.ros.Transport;
import io.diflo.sim.Recorder;
import io.diflo.sim.Robot;
import io.diflo.sim.Simulation;
import io.diflo.sim.Tapped;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Records a simulated rover, trains on it, runs the node, and lets a wheel slip.",
    footer = "%nExample:%n  diflo demo --out demo")
final class DemoCommand extends Subcommand {
  private static final int RUNS = 9;
  private static final int RUN_SECONDS = 120;
  private static final long START_NANOS = 1_700_000_000_000_000_000L;

  private static final TransportFactory TRANSPORTS = TransportFactory.secluded();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "A new or empty folder for the bags, model and report. Default: a temporary one.")
  private Optional<Path> out;

  @Mixin private DeviceOption device;

  @Override
  public Integer call() throws InterruptedException {
    Path folder = emptyFolder();
    // Opened first, so that a missing DDS library shows before the training and not after it.
    try (Transport transport = TRANSPORTS.open(Output.DEFAULT_NODE)) {
      print("1. Recording %d normal runs of %d s to %s".formatted(RUNS, RUN_SECONDS, folder));
      List<Recording> runs = new ArrayList<>();
      for (int run = 1; run <= RUNS; run++) {
        Path bag = folder.resolve("normal").resolve("run_" + run);
        runs.add(Recorder.record(Robot.ROVER.start(run, START_NANOS), RUN_SECONDS, bag));
      }
      print("2. Training and calibrating");
      ModelFolder modelFolder = new ModelFolder(folder.resolve("model"));
      Model model =
          new TrainingPipeline(Recipe.of(Recipe.DEFAULT_STEPS), 1, device.get())
              .run(Proposal.of(runs).config(), runs, modelFolder, false);
      print(ModelSummary.of(model, modelFolder));
      print("3. Running the node against the rover, over DDS on this machine alone");
      return driveAndReport(model, transport, folder) ? 0 : Diflo.STOPPED;
    }
  }

  private boolean driveAndReport(Model model, Transport nodeTransport, Path folder)
      throws InterruptedException {
    Path drive = folder.resolve("drive");
    Path report = folder.resolve("report.html");
    boolean wentWell;
    try (SolveSession field = model.load(device.get())) {
      try (BagWriter bag = BagWriter.create(drive)) {
        wentWell = driveLive(model, field, bag, nodeTransport, folder);
      }
      ReportFile.write(report, model, field, List.of(Recording.open(drive)));
    }
    print("4. The report of that drive is " + report);
    return wentWell;
  }

  private boolean driveLive(
      Model model, Forecaster field, BagWriter bag, Transport nodeTransport, Path folder)
      throws InterruptedException {
    String name = Output.DEFAULT_NODE;
    var settings = Node.Settings.defaults(folder.resolve("state"), TRANSPORTS.domainId());
    try (StartupStop startup = new StartupStop(nodeTransport, settings);
        Node node = new Node(model, startup, verdict -> {});
        Transport robotTransport = TRANSPORTS.openTool("sim")) {
      Thread monitor = new Thread(() -> node.run(field), "diflo-monitor");
      monitor.start();
      try {
        // Stamped by the wall clock, as a real robot's messages are, so the node checks their age.
        long nowNanos = LiveRobot.wallNanos();
        long startNanos = nowNanos - nowNanos % model.layout().windowSpec().periodNanos();
        Simulation rover = new Tapped(Robot.ROVER.start(RUNS + 1, startNanos), bag::write);
        return new DemoDrive(rover, new LiveRobot(rover, robotTransport, name), this::print)
            .perform();
      } finally {
        monitor.interrupt();
        monitor.join();
      }
    }
  }

  private Path emptyFolder() {
    try {
      Path folder =
          out.isEmpty()
              ? Files.createTempDirectory("diflo-demo")
              : Files.createDirectories(out.get());
      try (Stream<Path> entries = Files.list(folder)) {
        if (entries.findAny().isPresent()) {
          throw new BadInputException(folder + " is not empty; give --out a new folder");
        }
      }
      return folder;
    } catch (IOException e) {
      throw new BadInputException("cannot make a folder for the demo: " + e, e);
    }
  }
}
