package io.diflo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The diflo command in a process of its own, on a domain that stays on the loopback interface. */
final class LoopbackProcess implements AutoCloseable {
  private final Process process;
  private final Path out;
  private final Path err;

  LoopbackProcess(Path scratch, int domainId, Map<String, String> env, Object... arguments)
      throws IOException {
    this(scratch, domainId, env, Diflo.class.getName(), arguments);
  }

  /** Runs a program of one source file in its place, against the same classes. */
  static LoopbackProcess example(Path scratch, int domainId, String file) throws IOException {
    return new LoopbackProcess(scratch, domainId, Map.of(), "../examples/" + file, new Object[0]);
  }

  private LoopbackProcess(
      Path scratch, int domainId, Map<String, String> env, String main, Object[] arguments)
      throws IOException {
    out = Files.createTempFile(scratch, "out", ".txt");
    err = Files.createTempFile(scratch, "err", ".txt");
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath(),
                main));
    Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
    var builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().keySet().removeIf(name -> name.matches("ROS_.*|CYCLONEDDS_URI"));
    builder.environment().putAll(env);
    builder.environment().put("ROS_LOCALHOST_ONLY", "1");
    builder.environment().put("ROS_DOMAIN_ID", String.valueOf(domainId));
    builder.environment().put("XDG_STATE_HOME", scratch.toString());
    process = builder.start();
  }

  /** As the launcher has it: diflo's own, and then that of a ROS 2 workspace. */
  private static String classPath() {
    String own = System.getProperty("java.class.path");
    return hasRclJava() ? own + ":" + System.getenv("CLASSPATH") : own;
  }

  static boolean hasRclJava() {
    return System.getenv().getOrDefault("CLASSPATH", "").contains("/rcljava.jar");
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** Sends SIGTERM. Java treats SIGINT alike, but a background job inherits that one ignored. */
  void terminate() {
    process.destroy();
  }

  /** Sends a signal that Java has no call for, such as {@code STOP}. */
  void signal(String name) throws IOException {
    var kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid());
    assertThat(kill.start().onExit().join().exitValue()).isZero();
  }

  int exitStatus() throws InterruptedException {
    return process.waitFor();
  }

  String out() throws IOException {
    return Files.readString(out);
  }

  String err() throws IOException {
    return withoutCyclonesNotice(Files.readString(err));
  }

  /** Under ROS 2, Cyclone DDS prints a line of its own when it keeps to the loopback interface. */
  static String withoutCyclonesNotice(String output) {
    return output.replaceAll("(?m)^.*is not multicast-capable.*\n", "");
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
