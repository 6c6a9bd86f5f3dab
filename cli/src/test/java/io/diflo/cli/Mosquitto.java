package io.diflo.cli;

import io.diflo.node.mqtt.Broker;
import io.diflo.node.mqtt.TlsFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A real broker on a free port of the loopback interface. It is absent until it is started. */
final class Mosquitto implements AutoCloseable {
  private static final String PROGRAM = "/usr/sbin/mosquitto";

  final int port;
  private final Path folder;
  private final Path log;
  private Optional<Process> process = Optional.empty();

  /** {@code settings} are further lines of its configuration, with files in {@code folder}. */
  Mosquitto(Path folder, String... settings) throws IOException, InterruptedException {
    Programs.require("test -x " + PROGRAM);
    this.folder = folder;
    log = folder.resolve("mosquitto.log");
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Files.writeString(
        folder.resolve("mosquitto.conf"),
        """
        user %s
        log_type all
        set_tcp_nodelay true
        listener %d 127.0.0.1
        %s
        """
            .formatted(System.getProperty("user.name"), port, String.join("\n", settings)));
  }

  /**
   * One that lets anybody in, has no QoS 2, and writes each retained message to its disk at once.
   */
  static Mosquitto open(Path folder) throws IOException, InterruptedException {
    return new Mosquitto(
        folder,
        "allow_anonymous true",
        "max_qos 1",
        "persistence true",
        "autosave_on_changes true",
        "autosave_interval 1");
  }

  Mosquitto start() throws Exception {
    var command = Programs.in(folder, PROGRAM, "-c", "mosquitto.conf");
    process = Optional.of(command.redirectOutput(log.toFile()).start());
    Programs.await("Mosquitto", () -> log().contains(" running") || !process.get().isAlive());
    if (!process.get().isAlive()) {
      throw new AssertionError(log());
    }
    return this;
  }

  /** Stalls it with its sockets open, as a broker that swaps or a dead radio link would. */
  void freeze() throws IOException, InterruptedException {
    signal("STOP");
  }

  void thaw() throws IOException, InterruptedException {
    signal("CONT");
  }

  private void signal(String name) throws IOException, InterruptedException {
    Programs.run(folder, "sh", "-c", "kill -" + name + " " + process.orElseThrow().pid());
  }

  String url() {
    return "mqtt://127.0.0.1:" + port;
  }

  Broker address() {
    return Broker.at(url(), TlsFiles.NONE, Optional.empty());
  }

  /** All that it has logged since it was last started. */
  String log() throws IOException {
    return Files.readString(log);
  }

  /** Kills it, so that it sends no will and saves nothing more. */
  void crash() {
    process.ifPresent(running -> running.destroyForcibly().onExit().join());
  }

  @Override
  public void close() {
    crash();
  }
}
