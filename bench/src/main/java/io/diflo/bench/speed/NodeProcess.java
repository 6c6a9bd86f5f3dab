package io.diflo.bench.speed;

import io.diflo.msgs.error.BadInputException;
import io.diflo.node.middleware.TransportFactory;
import io.diflo.node.output.Output;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * The node under test, in a process of its own, out of the way of any real robot on this machine.
 */
final class NodeProcess implements AutoCloseable {
  private static final String NAMESPACE = "/diflo_bench_" + ProcessHandle.current().pid();

  static final TransportFactory TRANSPORTS = TransportFactory.secluded();

  /** A process's node, and the topic of its states. */
  record Address(String node, String input) {
    static final Address DIFLO = new Address(NAMESPACE + "/diflo", NAMESPACE + "/joint_states");
    static final Address ECHO = new Address(NAMESPACE + "/echo", NAMESPACE + "/echo_states");
  }

  private final Process process;

  /** {@code run} is the command line up to the node's ROS arguments. */
  static NodeProcess diflo(List<String> run) {
    List<String> command = new ArrayList<>(run);
    command.addAll(
        List.of(
            "--ros-args",
            "-r",
            "__ns:=" + NAMESPACE,
            "-r",
            "/joint_states:=" + Address.DIFLO.input));
    return new NodeProcess(command);
  }

  /** With the quick compiler, as the node. The thorough one runs slower code while it profiles. */
  static NodeProcess bareEcho() {
    return new NodeProcess(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-Xmn4m",
            "-cp",
            System.getProperty("java.class.path"),
            BareEcho.class.getName(),
            Address.ECHO.input,
            Output.STATUS.topicOf(Address.ECHO.node)));
  }

  /** The log goes to ours. */
  private NodeProcess(List<String> command) {
    var builder =
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().keySet().removeIf(name -> name.matches("ROS_.*|CYCLONEDDS_URI"));
    builder.environment().put("ROS_LOCALHOST_ONLY", "1");
    builder.environment().put("ROS_DOMAIN_ID", String.valueOf(TRANSPORTS.domainId()));
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void requireAlive() {
    if (!process.isAlive()) {
      throw new BadInputException("the node under test ended with status " + process.exitValue());
    }
  }

  /** The processor time of all its threads so far. */
  Duration busyTime() {
    requireAlive();
    return process.info().totalCpuDuration().orElseThrow();
  }

  /** All that it holds in RAM now: the heap, TensorFlow, DDS and their code. */
  double residentMegabytes() {
    return megabytes("VmRSS:");
  }

  double peakResidentMegabytes() {
    return megabytes("VmHWM:");
  }

  /** The part that is mapped from files, which other processes share and the kernel can drop. */
  double residentFileMegabytes() {
    return megabytes("RssFile:");
  }

  private double megabytes(String key) {
    requireAlive();
    try {
      String line =
          Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
              .filter(entry -> entry.startsWith(key))
              .findFirst()
              .orElseThrow();
      return Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    process.toHandle().destroy();
    process.onExit().join();
  }
}
