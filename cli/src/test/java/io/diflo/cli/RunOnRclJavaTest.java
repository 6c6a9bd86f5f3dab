package io.diflo.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.diflo.node.dds.CycloneTransport;
import io.diflo.node.dds.Domain;
import io.diflo.node.ros.Transport;
import io.diflo.sim.Robot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The node on rcljava, as ROS 2's own tools see it. It needs a sourced workspace with both. */
@Timeout(300)
class RunOnRclJavaTest {
  private static final int DOMAIN = 58;

  @TempDir Path folder;

  @BeforeEach
  void requireWorkspace() {
    assumeTrue(LoopbackProcess.hasRclJava(), "no workspace with rcljava is sourced");
  }

  private LoopbackProcess run(Map<String, String> env, String rosArguments) throws IOException {
    Object[] arguments =
        Stream.concat(
                Stream.of("run", TrustingRover.FOLDER, "--transport", "rcljava", "--ros-args"),
                Arrays.stream(rosArguments.split(" ")))
            .toArray();
    return new LoopbackProcess(folder, DOMAIN, env, arguments);
  }

  /** Without the daemon, which would outlive the test. */
  private String param(String arguments) throws Exception {
    return ros2("param " + arguments + " --no-daemon --spin-time 2");
  }

  private String ros2(String arguments) throws Exception {
    String script =
        "unset CYCLONEDDS_URI ROS_DISCOVERY_SERVER ROS_STATIC_PEERS; ROS_DOMAIN_ID=%d"
            + " ROS_LOCALHOST_ONLY=1 ROS_AUTOMATIC_DISCOVERY_RANGE=LOCALHOST exec ros2 %s";
    return LoopbackProcess.withoutCyclonesNotice(
        Programs.run(folder, "sh", "-c", script.formatted(DOMAIN, arguments)));
  }

  /** Calls the service while a rover on the built-in transport earns the all-clear. */
  private String resetWhileDriving() throws Exception {
    try (Transport transport = CycloneTransport.open(Domain.loopback(DOMAIN))) {
      var robot =
          new LiveRobot(Robot.ROVER.start(1, LiveRobot.wallNanos()), transport, "/r1/diflo");
      while (robot.isStopped() || robot.seconds() < 10) {
        assertThat(robot.seconds()).as("%s", robot.status()).isLessThan(60);
        robot.step();
      }
      var call = new FutureTask<>(() -> ros2("service call /r1/diflo/reset std_srvs/srv/Trigger"));
      new Thread(call).start();
      while (!call.isDone()) {
        robot.step();
      }
      return call.get();
    }
  }

  @Test
  void answersRos2ParamAndItsServicesAndEndsCleanly() throws Exception {
    String arguments = "-r __ns:=/r1 -p max_verdict_age:=2.5 -p black_box_topics:=[/scan]";
    try (LoopbackProcess node = run(Map.of(), arguments)) {
      Programs.await("the model", () -> node.err().contains("Listening to") || !node.isAlive());

      assertThat(param("list /r1/diflo")).contains("use_sim_time", "cmd_vel_gate");
      assertThat(param("describe /r1/diflo shadow")).contains("boolean", "Read only: true");
      assertThat(param("set /r1/diflo max_verdict_age 9.0")).contains("read-only");
      assertThat(param("delete /r1/diflo max_verdict_age")).contains("read-only");
      assertThat(param("get /r1/diflo max_verdict_age")).contains("2.5");
      assertThat(param("get /r1/diflo no_such")).contains("not set");
      Files.writeString(folder.resolve("dump.yaml"), param("dump /r1/diflo"));
      assertThat(ros2("service call /r1/diflo/override std_srvs/srv/Trigger"))
          .contains("success=False", "override_seconds is 0");
      assertThat(resetWhileDriving()).contains("success=True");

      node.terminate();
      assertThat(node.exitStatus()).isZero();
      assertThat(node.err()).contains("Stop, shutdown").doesNotContain("Exception");
    }
    try (LoopbackProcess again =
        run(Map.of(), "-r __ns:=/r1 --params-file " + folder.resolve("dump.yaml"))) {
      Programs.await("the model", () -> again.err().contains("Listening to") || !again.isAlive());
      assertThat(param("dump /r1/diflo"))
          .contains("- /scan")
          .isEqualTo(Files.readString(folder.resolve("dump.yaml")));
    }
  }

  @Test
  void aFrozenSubscriberOfEveryTopicDoesNotHoldUpTheShutdown() throws Exception {
    try (LoopbackProcess node = run(Map.of(), "--log-level info");
        var recorder =
            new LoopbackProcess(
                folder, DOMAIN, Map.of(), "record", "--out", folder.resolve("bag"))) {
      Programs.await("the model", () -> node.err().contains("Listening to") || !node.isAlive());
      Programs.await("the recorder", () -> recorder.err().contains("Recording /diflo/summary"));
      Thread.sleep(1000); // For the node to find the recorder's subscriptions.
      recorder.signal("STOP");
      Thread.sleep(1200); // For a message on each topic that goes unacknowledged.

      node.terminate();

      assertThat(node.exitStatus()).as(node.err()).isZero();
    }
  }

  @Test
  void namesTheMissingLibraryOfANestedTypeBeforeRclJavaCanEndTheProcess() throws Exception {
    // Links to every library but one take the place of the workspace's folders.
    Path libraries = Files.createDirectory(folder.resolve("libraries"));
    for (String entry : System.getenv("LD_LIBRARY_PATH").split(":")) {
      if (!entry.isEmpty() && Files.isDirectory(Path.of(entry))) {
        linkAllBut("libgeometry_msgs_msg__point__jni", Path.of(entry), libraries);
      }
    }

    try (LoopbackProcess node =
        run(Map.of("LD_LIBRARY_PATH", libraries.toString()), "--log-level error")) {
      Programs.await("the node to end", () -> !node.isAlive());
      assertThat(node.exitStatus()).isEqualTo(Diflo.BAD_INPUT);
      assertThat(node.err())
          .startsWith("diflo: geometry_msgs/msg/Point has no Java bindings")
          .hasLineCount(1);
    }
  }

  private static void linkAllBut(String prefix, Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.list(from)) {
      for (Path file : files.toList()) {
        Path link = to.resolve(file.getFileName());
        if (!file.getFileName().toString().startsWith(prefix) && !Files.exists(link)) {
          Files.createSymbolicLink(link, file);
        }
      }
    }
  }
}
