package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.RecordingSummary;
import io.diflo.msgs.schema.Message;
import io.diflo.node.dds.CycloneTransport;
import io.diflo.node.dds.Domain;
import io.diflo.node.output.Output;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import io.diflo.sim.Robot;
import io.diflo.sim.Simulation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SimCommandTest {
  private static final Domain DOMAIN = Domain.loopback(80);

  @TempDir Path folder;

  @Test
  void recordsTheSameBagForTheSameSeedAndFault() {
    Recording healthy = record("a", "--seed=2");
    assertThat(RecordingSummary.of(healthy).topics().get(0).count()).isEqualTo(300);
    assertThat(record("deep/b.mcap", "--seed=2").sha256()).isEqualTo(healthy.sha256());
    assertThat(record("c", "--seed=3").sha256()).isNotEqualTo(healthy.sha256());
    assertThat(record("d", "--seed=2", "--fault=payload", "--onset=1").sha256())
        .isNotEqualTo(healthy.sha256());
  }

  @Test
  void recordsTheCommandThatTheOdometryThenFollows() {
    Map<String, Message> last = new HashMap<>();
    Path bag = folder.resolve("bag");
    diflo("sim", "rover", "--out", bag, "--seconds=3", "--cmd-vel").succeeded();
    Recording.open(bag).read(Set.of("/cmd_vel", "/odom"), d -> last.put(d.topic(), d.message()));

    assertThat(last.get("/cmd_vel").number("linear.x"))
        .isNotZero()
        .isCloseTo(last.get("/odom").number("twist.twist.linear.x"), within(0.1));
  }

  @Test
  void refusesWhatItWouldOtherwiseIgnore() {
    String out = "--out=" + folder.resolve("bag");
    diflo("sim", "arm").refused("either --out BAG or --live");
    diflo("sim", "rover", "--live", "--cmd-vel").refused("goes with the rover and --out");
    diflo("sim", "arm", out).refused("needs --seconds");
    diflo("sim", "arm", out, "--seconds=NaN").refused("above 0");
    diflo("sim", "arm", out, "--seconds=5", "--free").refused("go with --live");
    diflo("sim", "arm", out, "--seconds=5", "--size=2").refused("need a --fault");
    diflo("sim", "arm", out, "--seconds=5", "--fault=payload").refused("before the fault");
    diflo("sim", "arm", out, "--seconds=20", "--fault=wheel_slip").refused("has no fault");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aLiveRobotDrivesOnlyWhileItHearsTheAllClear() {
    try (Transport node = CycloneTransport.open(DOMAIN);
        Transport transport = CycloneTransport.open(DOMAIN)) {
      Simulation rover = Robot.ROVER.start(1, LiveRobot.wallNanos());
      List<Delivery> published = new ArrayList<>();
      LiveRobot robot = new LiveRobot(rover, transport, "/guard", published::add);
      while (robot.seconds() < 1) {
        robot.step();
        assertThat(robot.isStopped()).isTrue();
      }
      assertThat(published).hasSize(200);
      Publisher stop = node.publisher("/guard/safety_stop", Output.SAFETY_STOP.type(), Qos.LATCHED);
      while (rover.speed() < 0.1) {
        stop.publish(Message.builder(Output.SAFETY_STOP.type()).set("data", false).build());
        robot.step();
      }
      double silentSeconds = robot.seconds();
      while (!robot.isStopped() || rover.speed() > 0.005) {
        robot.step();
      }
      // Sooner than the rover's first halt of its own accord.
      assertThat(robot.seconds() - silentSeconds).isLessThan(10);
    }
  }

  @Test
  void aLiveRobotIgnoresALatchedAllClear() {
    try (Transport node = CycloneTransport.open(DOMAIN);
        Transport transport = CycloneTransport.open(DOMAIN)) {
      node.publisher("/guard/safety_stop", Output.SAFETY_STOP.type(), Qos.LATCHED)
          .publish(Message.builder(Output.SAFETY_STOP.type()).set("data", false).build());
      LiveRobot robot =
          new LiveRobot(Robot.ROVER.start(1, LiveRobot.wallNanos()), transport, "/guard");

      robot.step();

      assertThat(robot.isStopped()).isTrue();
    }
  }

  @Test
  void aLiveRobotsStampsCatchUpWithTheWallClockAfterASlowStart() {
    try (Transport transport = CycloneTransport.open(DOMAIN)) {
      Simulation rover = Robot.ROVER.start(1, LiveRobot.wallNanos() - 2_000_000_000);
      LiveRobot robot = LiveRobot.free(rover, transport);

      while (LiveRobot.wallNanos() - rover.nowNanos() > 100_000_000 && robot.seconds() < 15) {
        robot.step();
      }

      assertThat(robot.seconds()).isBetween(1.9, 14.0);
    }
  }

  @Test
  void aFreeRobotNeedsNoNode() {
    try (Transport transport = CycloneTransport.open(DOMAIN)) {
      Simulation rover = Robot.ROVER.start(1, LiveRobot.wallNanos());
      LiveRobot robot = LiveRobot.free(rover, transport);
      while (rover.speed() < 0.1 && robot.seconds() < 15) {
        robot.step();
      }
      assertThat(rover.speed()).isGreaterThanOrEqualTo(0.1);
    }
  }

  private Recording record(String name, String... options) {
    Path bag = folder.resolve(name);
    List<String> arguments = new ArrayList<>(List.of("sim", "arm", "--seconds=3", "--out=" + bag));
    arguments.addAll(List.of(options));
    diflo(arguments.toArray()).succeeded();
    return Recording.open(bag);
  }
}
