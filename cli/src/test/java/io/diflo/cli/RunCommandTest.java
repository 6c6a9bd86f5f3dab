package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.Topic;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.node.dds.CycloneTransport;
import io.diflo.node.dds.Domain;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import io.diflo.sim.Robot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The node in a process of its own, on real clocks, with a rover in this one. */
class RunCommandTest {
  private static final int DOMAIN = 61;
  private static final Duration STATED = Duration.ofMillis(300);

  @TempDir Path folder;

  private final Path model = TrustingRover.FOLDER;
  private final Transport transport = CycloneTransport.open(Domain.loopback(DOMAIN));
  private LiveRobot robot = robotObeying("/diflo");

  @AfterEach
  void leave() {
    transport.close();
  }

  private LiveRobot robotObeying(String node) {
    return new LiveRobot(Robot.ROVER.start(1, LiveRobot.wallNanos()), transport, node);
  }

  private LoopbackProcess run(Object... arguments) throws IOException {
    return start("run", arguments);
  }

  private LoopbackProcess start(String command, Object... arguments) throws IOException {
    Object[] all = Stream.concat(Stream.of(command, model), Arrays.stream(arguments)).toArray();
    return new LoopbackProcess(folder, DOMAIN, Map.of(), all);
  }

  private void driveUntil(LoopbackProcess node, Callable<Boolean> goal) throws Exception {
    double endSeconds = robot.seconds() + 60;
    while (!goal.call()) {
      assertThat(robot.seconds()).as("%s%n%s", robot.status(), node.err()).isLessThan(endSeconds);
      robot.step();
    }
  }

  private String reason() {
    return robot.status().map(status -> status.text("reason")).orElse("unheard");
  }

  @Test
  void theExampleSubscriberStopsWithin300MsOfAFreezeOrAKill() throws Exception {
    try (LoopbackProcess node = run();
        LoopbackProcess subscriber =
            LoopbackProcess.example(folder, DOMAIN, "StopSubscriber.java")) {
      assertStopsInTime(node, subscriber, "STOP");
      node.signal("CONT");
      assertStopsInTime(node, subscriber, "KILL");
      assertThat(node.exitStatus()).isEqualTo(128 + 9);
    }
    // Nothing of the killed node stands in the way of the next.
    try (LoopbackProcess next = run()) {
      driveUntil(next, () -> !robot.isStopped());
    }
  }

  private void assertStopsInTime(LoopbackProcess node, LoopbackProcess subscriber, String signal)
      throws Exception {
    driveUntil(node, () -> !robot.isStopped() && subscriber.out().endsWith(" go\n"));
    node.signal(signal);
    Instant sent = Instant.now();
    driveUntil(node, () -> Instant.now().isAfter(sent.plusSeconds(1)));
    String[] last = subscriber.out().lines().reduce("", (earlier, later) -> later).split(" ");
    assertThat(last[1]).isEqualTo("stop");
    assertThat(Duration.between(sent, Instant.parse(last[0]))).isLessThan(STATED);
  }

  @Test
  void runsAsLaunchRosStartsItAndSaysShutdownWithin300MsOfSigterm() throws Exception {
    robot = robotObeying("/r1/guard");
    Path parameters =
        Files.writeString(
            folder.resolve("launch_params"), "/**: {ros__parameters: {max_verdict_age: 5.0}}");
    Object[] arguments =
        "--ros-args -r __node:=guard -- --device cpu --ros-args -r __ns:=/r1 --params-file %s --ros-args"
            .formatted(parameters)
            .split(" ");
    try (LoopbackProcess node = run(arguments)) {
      driveUntil(node, () -> !robot.isStopped());
      try (LoopbackProcess twin = run(arguments)) {
        driveUntil(node, () -> !twin.isAlive());
        assertThat(twin.exitStatus()).isEqualTo(Diflo.BAD_INPUT);
        assertThat(twin.err()).contains("/r1/guard is already running").hasLineCount(1);
      }
      driveUntil(node, () -> !robot.isStopped());
      node.terminate();
      Instant sent = Instant.now();
      driveUntil(node, () -> reason().equals("shutdown"));
      assertThat(Duration.between(sent, Instant.now())).isLessThan(STATED);
      assertThat(node.exitStatus()).isZero();
      assertThat(node.err()).contains("Stop, shutdown").doesNotContain("Exception");
    }
  }

  @Test
  void theLogAndTheDoctorNameTheCauseOfEachSilence() throws Exception {
    transport.publisher("/wrong_type", BuiltInTypes.get("std_msgs/Bool"), Qos.RELIABLE);
    String[] causes = {"/absent has no publisher", "/wrong_type is published as std_msgs/msg/Bool"};
    Object[] remapped = {"--ros-args", "-r", "/odom:=absent", "-r", "/imu:=wrong_type"};
    try (LoopbackProcess node = run(remapped);
        LoopbackProcess doctor = start("doctor", remapped)) {
      driveUntil(node, () -> node.err().contains(causes[0]) && node.err().contains(causes[1]));
      driveUntil(node, () -> !doctor.isAlive());
      assertThat(robot.isStopped()).isTrue();
      assertThat(doctor.exitStatus()).isEqualTo(1);
      assertThat(doctor.out()).contains("gives its calibrated scores").contains(causes);
    }
  }

  @Test
  void aSupervisorSeesALatchedStopIsRefusedAndThenResetsIt() throws Exception {
    var note = Message.builder(BuiltInTypes.get("std_msgs/Bool")).build();
    Publisher notes = transport.publisher("/note", note.type(), Qos.LATCHED);
    // The limits are wide, so that a busy machine latches no stop of its own.
    Object[] arguments =
        "--ros-args -p latch_input_faults:=true -p max_verdict_age:=10 -p max_input_delay:=0 -p black_box_topics:=[/note]"
            .split(" ");
    try (LoopbackProcess node = run(arguments)) {
      driveUntil(node, () -> !robot.isStopped() && notes.subscribers() > 0);
      notes.publish(note);
      // The robot falls silent for as long as the next command takes.
      Invocation refused = ask(() -> Thread.sleep(10), "override");
      assertThat(refused.status()).isEqualTo(Diflo.STOPPED);
      assertThat(refused.out()).isEqualTo("Refused: override_seconds is 0\n");

      Invocation stopped = ask(robot::step, "status", "--json");
      assertThat(stopped.status()).isEqualTo(Diflo.STOPPED);
      JsonNode status = new ObjectMapper().readTree(stopped.out());
      assertThat(status.get("reason").asText()).isEqualTo("stale_input");
      assertThat(status.at("/latched_stops/count").asInt()).isEqualTo(1);
      ask(robot::step, "status", "--node", "r1/diflo", "--timeout", 1)
          .refused("/r1/diflo does not answer");

      // A reset waits for 8 s of sound input, and a busy machine may break that off.
      double resettableSeconds = robot.seconds() + 6;
      driveUntil(node, () -> robot.seconds() > resettableSeconds);
      driveUntil(node, () -> ask(robot::step, "reset").status() == 0);
      driveUntil(node, () -> !robot.isStopped());
      assertThat(Recording.open(Path.of(status.get("last_bag").asText())).topics())
          .extracting(Topic::name)
          .contains("/imu", "/note");
      assertThat(node.err())
          .containsPattern("(?m)^\\d{4}-\\d\\d-\\d\\dT\\S+ \\[INFO] The reset is granted$");
    }
  }

  private interface Pastime {
    void pass() throws InterruptedException;
  }

  /** Runs a supervisor's command in a process of its own, which keeps to the loopback interface. */
  private Invocation ask(Pastime meanwhile, Object... arguments) throws Exception {
    try (var command = new LoopbackProcess(folder, DOMAIN, Map.of(), arguments)) {
      while (command.isAlive()) {
        meanwhile.pass();
      }
      return new Invocation(command.exitStatus(), command.out(), command.err());
    }
  }

  @Test
  void refusesBadArgumentsBeforeItJoinsTheGraph() {
    diflo("run", folder, "--ros-args", "-p", "use_simtime:=true").refused("use_sim_time?");
    diflo("run", folder, "--max-verdict-age", "NaN").refused("from 0.02 to 10");
    diflo("run", folder, "--shadow", "--mqtt", "mqtt://127.0.0.1:1").refused("leave out --mqtt");
    diflo("status", "--node", "no such").refused("is not a node name");
    diflo("reset", "--timeout", "NaN").refused("--timeout must be");
    diflo("run", "--ros-args", folder).refused("MODEL");
  }
}
