package io.diflo.bench.command;

import io.diflo.bench.Result;
import io.diflo.bench.speed.PyTorch;
import io.diflo.bench.speed.SpeedBench;
import io.diflo.bench.speed.SpeedBench.Part;
import io.diflo.console.Machine;
import io.diflo.console.PrintingCommand;
import io.diflo.console.Signals;
import io.diflo.console.Text;
import io.diflo.model.device.Device;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.pipeline.DeviceTrial;
import io.diflo.model.signal.Nanos;
import io.diflo.msgs.error.BadInputException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "speed",
    description = "Times the solve, replay and training against PyTorch, and a running node.",
    footer = {
      "%nExamples:",
      "  diflo bench speed --python ~/pytorch/bin/python --json",
      "  diflo bench speed --only latency,node --seconds 20",
      "  diflo bench speed --soak --seconds 1800"
    })
final class SpeedCommand extends PrintingCommand {
  private static final int NODE_SECONDS = 60;
  private static final int SOAK_SECONDS = 1800;
  private static final int MAX_SECONDS = 86_400;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "PART",
      description = "Any of solve, replay, training, latency and node. Default: all.")
  private List<Part> only = new ArrayList<>();

  @Option(
      names = "--model",
      paramLabel = "MODEL",
      description = "Time the solve of this model, and nothing else.")
  private Optional<Path> folder;

  @Option(
      names = "--soak",
      description = "Instead, feed a node at 1 kHz, and count its stops and its memory.")
  private boolean soak;

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "How long each node is timed. Default: 60, or 1800 with --soak.")
  private Optional<Double> seconds;

  @Option(
      names = "--python",
      paramLabel = "PROGRAM",
      description = "A Python that has PyTorch. Default: ${DEFAULT-VALUE}.")
  private String python = "python3";

  @Option(
      names = "--no-compile",
      description = "Leave out torch.compile, which takes minutes the first time.")
  private boolean noCompile;

  @Option(names = "--device", paramLabel = "auto|cpu|gpu", description = "Default: cpu.")
  private Device device = Device.CPU;

  @Option(
      names = "--transport",
      paramLabel = "NAME",
      description = "Start each node with this --transport. Default: that of diflo run.")
  private Optional<String> transport;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  private final List<Result> results = new ArrayList<>();

  @Override
  public Integer call() {
    if (folder.isPresent() && (soak || seconds.isPresent())) {
      throw new BadInputException("--model times one solve; --soak and --seconds time a node");
    }
    if (!only.isEmpty() && (soak || folder.isPresent())) {
      throw new BadInputException(
          "--only chooses parts of the whole; --model and --soak have none");
    }
    if (transport.isPresent() && !soak && parts().stream().allMatch(Part::hasPeer)) {
      throw new BadInputException("--transport is for a running node: latency, node or --soak");
    }
    double chosen = seconds.orElse((double) (soak ? SOAK_SECONDS : NODE_SECONDS));
    if (!(chosen >= 1 && chosen <= MAX_SECONDS)) {
      throw new BadInputException("--seconds must be from 1 to " + MAX_SECONDS);
    }
    Optional<Model> model = folder.map(path -> new ModelFolder(path).read());
    Signals.interrupt(() -> measure(model, Duration.ofNanos(Nanos.of(chosen))));
    return 0;
  }

  private void measure(Optional<Model> model, Duration time) {
    String machine = Machine.describe() + ", field on " + DeviceTrial.on(device).placement();
    Optional<PyTorch> peer = Optional.empty();
    if (parts().stream().anyMatch(Part::hasPeer)) {
      peer = findPeer();
      machine += peer.map(found -> ", PyTorch " + found.version()).orElse(", no PyTorch");
    }
    try (SpeedBench bench = new SpeedBench(device, peer, run())) {
      model.map(bench::solve).ifPresent(this::show);
      if (soak) {
        show(bench.soak(time));
      }
      parts().forEach(part -> show(bench.measure(part, time)));
    }
    print(json ? Text.json(new BenchResults(machine, results)) : machine);
  }

  private Set<Part> parts() {
    if (soak || folder.isPresent()) {
      return Set.of();
    }
    return only.isEmpty() ? EnumSet.allOf(Part.class) : EnumSet.copyOf(only);
  }

  private Optional<PyTorch> findPeer() {
    Optional<PyTorch> peer = PyTorch.find(python, !noCompile);
    if (peer.isEmpty()) {
      LoggerFactory.getLogger(SpeedCommand.class)
          .warn(
              "The peer is missing: {} has no PyTorch. Measuring diflo alone; see --python",
              Text.printable(python));
    }
    return peer;
  }

  /** A part takes a minute or so, and its tables come as soon as it is done. */
  private void show(List<Result> part) {
    results.addAll(part);
    if (!json) {
      print(ResultTables.of(part) + "\n");
    }
  }

  /** The command that starts a node, up to its model. */
  private List<String> run() {
    List<String> command = new ArrayList<>(diflo());
    command.add("run");
    transport.ifPresent(name -> command.addAll(List.of("--transport", name)));
    return command;
  }

  /** The launcher that started this process, or without one a JVM like this one. */
  private List<String> diflo() {
    String launcher = System.getProperty("diflo.launcher");
    if (launcher != null) {
      return List.of(launcher);
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    String mainClass = spec().root().userObject().getClass().getName();
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), mainClass));
    return command;
  }
}
