package io.diflo.node.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.node.TrainedRover;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandGateTest {
  private static final Message FORWARD =
      Message.builder(BuiltInTypes.get("geometry_msgs/Twist")).set("linear.x", 0.5).build();

  @TempDir Path state;

  private Rig gated() {
    Rig rig = new Rig(state, "-p", "cmd_vel_gate:=twist");
    rig.listen("/cmd_vel", "geometry_msgs/Twist", Qos.RELIABLE);
    return rig;
  }

  private static List<Double> speeds(Rig rig) {
    return rig.heard("/cmd_vel").stream().map(twist -> twist.number("linear.x")).toList();
  }

  private static void command(Rig rig, int times) {
    for (int i = 0; i < times; i++) {
      rig.publish("/cmd_vel_in", FORWARD);
      rig.drive(0.01);
    }
  }

  /** The rig, clear, with one command passed and nothing else on {@code /cmd_vel}. */
  private Rig moving() {
    Rig rig = gated().warmedUp();
    rig.heard("/cmd_vel").clear();
    command(rig, 1);
    assertThat(speeds(rig)).containsExactly(0.5);
    return rig;
  }

  @Test
  void commandsZeroUntilTheAllClearIsEarned() {
    try (Rig rig = gated()) {
      rig.link = d -> List.of();
      command(rig, 20);
      assertThat(speeds(rig)).containsOnly(0.0);
    }
  }

  @Test
  void commandsZeroWithTheStopAndPassesNothingAfterIt() {
    try (Rig rig = moving()) {
      rig.field = Fields.LOST;
      command(rig, 30);
      rig.awaitStop("extrapolation");
      List<Double> speeds = speeds(rig);
      assertThat(speeds.subList(speeds.indexOf(0.0), speeds.size()))
          .hasSizeGreaterThan(3)
          .containsOnly(0.0);
    }
  }

  @Test
  void commandsZeroWhileTheMonitorsThreadHangsAndDropsWhatQueuedMeanwhile() {
    try (Rig rig = moving()) {
      rig.publish("/cmd_vel_in", FORWARD);
      rig.driveUnwatched(0.1);
      rig.awaitStop("overrun");
      assertThat(speeds(rig)).endsWith(0.0);
      rig.drive(0.2);
      rig.awaitClear();
      assertThat(speeds(rig)).containsOnlyOnce(0.5);
    }
  }

  @ParameterizedTest
  @CsvSource({"linear.x, NaN", "angular.z, Infinity", "linear.y, -1e300"})
  void aCommandThatIsNotFiniteBecomesAZeroAndAStopThatSaysWhy(String field, double value) {
    try (Rig rig = moving()) {
      rig.publish("/cmd_vel_in", Message.builder(FORWARD.type()).set(field, value).build());
      rig.drive(0.01);

      assertThat(rig.awaitStop("invalid_input").text("detail")).contains("cmd_vel_in", field);
      assertThat(rig.heard("/cmd_vel").stream().skip(1))
          .containsOnly(Message.builder(FORWARD.type()).build());
      rig.drive(0.5);
      rig.awaitClear();
    }
  }

  @Test
  void aBaseOfTheOtherTypeIsAnErrorOnDiagnosticsAndNoStop() {
    try (Rig rig = new Rig(state, "-p", "cmd_vel_gate:=twist").warmedUp()) {
      rig.listen("/cmd_vel", "geometry_msgs/TwistStamped", Qos.RELIABLE);
      rig.listen("/diagnostics", "diagnostic_msgs/DiagnosticArray", Qos.RELIABLE);
      // The check runs on the real clock, and the diagnostics on the rig's.
      await()
          .pollInSameThread()
          .pollInterval(Duration.ofMillis(500))
          .atMost(Duration.ofSeconds(30))
          .untilAsserted(
              () -> {
                rig.drive(1.1);
                Message diagnosis = Rig.last(rig.heard("/diagnostics")).messages("status").get(0);
                assertThat(diagnosis.text("message"))
                    .contains("takes geometry_msgs/msg/TwistStamped");
                assertThat(diagnosis.integer("level")).isEqualTo(2);
              });
      assertThat(rig.isStopped()).isFalse();
    }
  }

  @Test
  void commandsZeroAsTheNodeEnds() {
    try (Rig rig = moving()) {
      rig.endNode();
      rig.awaitStop("shutdown");
      assertThat(speeds(rig)).containsExactly(0.5, 0.0);
    }
  }

  @Test
  void aStampedZeroHasThePresentTimeAndTheCommandsFrame() {
    try (Rig rig = new Rig(state, "-p", "cmd_vel_gate:=twist_stamped").warmedUp()) {
      var type = BuiltInTypes.get("geometry_msgs/TwistStamped");
      Message command =
          Message.builder(type)
              .stamp(7)
              .set("header.frame_id", "base_link")
              .set("twist.linear.x", 0.5)
              .build();
      rig.listen("/cmd_vel", type.name(), Qos.RELIABLE);
      rig.publish("/cmd_vel_in", command);
      rig.drive(0.01);
      rig.driveUnwatched(0.1);
      rig.awaitStop("overrun");
      Message zero =
          Message.builder(type)
              .stamp(rig.rover.nowNanos())
              .set("header.frame_id", "base_link")
              .build();
      assertThat(rig.heard("/cmd_vel")).startsWith(command).endsWith(zero);
    }
  }

  @Test
  void noCommandSlipsOutBehindTheZeroWhenTwoThreadsRace() {
    try (Transport transport = Rig.join("/transport")) {
      var out = new Topics.Topic("/out", FORWARD.type());
      var commands = new Topics.Commands(new Topics.Topic("/in", FORWARD.type()), out);
      CommandGate gate = new CommandGate(transport, commands, new RosClock(Clocks.SYSTEM, false));
      transport.subscribe(out.name(), out.type(), new Qos(true, false, 1));
      AtomicBoolean racing = new AtomicBoolean(true);
      var commander =
          CompletableFuture.runAsync(
              () -> {
                while (racing.get()) {
                  gate.offer(List.of(Delivery.of("/in", 0, FORWARD)));
                }
              });
      try {
        for (int round = 0; round < 100; round++) {
          gate.open(1);
          assertThat(transport.receive(Duration.ofSeconds(30))).isNotEmpty();
          gate.shut();
          Message last =
              Rig.last(transport.receive(Duration.ZERO).stream().map(Delivery::message).toList());
          assertThat(last.number("linear.x")).isZero();
          assertThat(transport.receive(Duration.ofMillis(1))).isEmpty();
        }
      } finally {
        racing.set(false);
        commander.join();
      }
    }
  }

  @Test
  void refusesARemappingThatJoinsItsTwoSides() {
    Node.Settings settings =
        Rig.settings(state, "-p", "cmd_vel_gate:=twist", "-r", "cmd_vel_in:=/cmd_vel");
    assertThatThrownBy(
            () ->
                new Topics(
                    settings.names(), TrainedRover.MODEL.layout().inputs(), settings.parameters()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("cmd_vel_in and cmd_vel would both be /cmd_vel");
  }
}
