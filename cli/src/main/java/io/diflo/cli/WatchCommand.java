package io.diflo.cli;

import static java.util.stream.Collectors.toMap;

import io.diflo.console.Text;
import io.diflo.msgs.error.BadInputException;
import io.diflo.node.mqtt.Broker;
import io.diflo.node.mqtt.FleetWatch;
import io.diflo.node.mqtt.RobotStatus;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "watch",
    description = {
      "Shows a fleet's verdicts from an MQTT broker. A silent robot counts as stopped.",
      "A terminal gets a live table, and a pipe or file a line for each change."
    },
    footer = "%nExample:%n  diflo watch --mqtt mqtts://broker.example --mqtt-ca ca.pem")
final class WatchCommand extends Subcommand {
  private static final Duration FRAME = Duration.ofMillis(100);

  /** Long enough for several heartbeats of every robot that is alive. */
  private static final Duration GLANCE = Duration.ofSeconds(1);

  // Each frame overwrites the last, which does not flicker. Long lines are cut, not wrapped.
  private static final String ERASE_SCREEN = "\033[2J";
  private static final String FRAME_START = "\033[H\033[?7l";
  private static final String LINE_END = "\033[K\n";
  private static final String FRAME_END = "\033[J\033[?7h";

  @Mixin private BrokerOptions brokerOptions;

  @Option(
      names = "--once",
      description = "Listen for a second and print the table. Exit 0 only if all robots are clear.")
  private boolean once;

  @Option(names = "--json", description = "Print a line of JSON for each robot, and each change.")
  private boolean json;

  @Mixin private ExpectedRobots expected;

  @Option(
      names = "--metrics",
      paramLabel = "[HOST:]PORT",
      description = "Serve /metrics to Prometheus. Default host: 127.0.0.1.")
  private Optional<String> metricsAddress;

  /** What of a robot is worth a line when it changes. */
  private record Told(Optional<String> reason, boolean caution, String modelId) {
    static Told of(RobotStatus robot) {
      return new Told(robot.reason(), robot.caution(), robot.modelId());
    }
  }

  @Override
  public Integer call() throws InterruptedException {
    Broker broker =
        brokerOptions.get().orElseThrow(() -> new BadInputException("watch needs --mqtt URL"));
    if (once && metricsAddress.isPresent()) {
      throw new BadInputException("--metrics needs a watch that goes on: leave out --once");
    }
    boolean onTerminal = !json && Ansi.AUTO.enabled();
    if (once || onTerminal) {
      // The result says why there is no link. A logger reads this as it is made.
      System.setProperty("org.slf4j.simpleLogger.log." + FleetWatch.class.getPackageName(), "off");
    }
    Optional<FleetMetrics> metrics = Optional.empty();
    try (FleetWatch fleet = FleetWatch.open(broker, expected.get())) {
      metrics = metricsAddress.map(address -> new FleetMetrics(fleet, address));
      if (once) {
        return glance(fleet, broker);
      }
      if (onTerminal) {
        draw(fleet, broker);
      } else {
        printChanges(fleet);
      }
      return 0;
    } finally {
      metrics.ifPresent(FleetMetrics::close);
    }
  }

  private int glance(FleetWatch fleet, Broker broker) throws InterruptedException {
    fleet.awaitFirstAttempt();
    requireLink(fleet, broker);
    Thread.sleep(GLANCE.toMillis());
    requireLink(fleet, broker);
    List<RobotStatus> robots = fleet.robots();
    if (json) {
      robots.forEach(this::printLine);
    } else {
      print(FleetTable.of(robots));
    }
    return !robots.isEmpty() && robots.stream().allMatch(RobotStatus::isClear) ? 0 : Diflo.STOPPED;
  }

  private static void requireLink(FleetWatch fleet, Broker broker) {
    Optional<String> trouble = fleet.trouble();
    if (trouble.isPresent()) {
      throw new BadInputException("no link to " + broker + ": " + trouble.get());
    }
  }

  /** Ends when the reader has gone, as {@code head} does. */
  private void printChanges(FleetWatch fleet) throws InterruptedException {
    Map<String, Told> told = Map.of();
    while (!System.out.checkError()) {
      List<RobotStatus> robots = fleet.robots();
      for (RobotStatus robot : robots) {
        if (!Told.of(robot).equals(told.get(robot.robot()))) {
          printLine(robot);
        }
      }
      told = robots.stream().collect(toMap(RobotStatus::robot, Told::of));
      Thread.sleep(FRAME.toMillis());
    }
  }

  private void printLine(RobotStatus robot) {
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    print(json ? FleetJson.line(now, robot) : now + " " + FleetTable.line(robot));
  }

  /** The clock in the last line shows that a picture has been left behind, or has frozen. */
  private void draw(FleetWatch fleet, Broker broker) throws InterruptedException {
    print(ERASE_SCREEN);
    while (!System.out.checkError()) {
      String frame =
          "%s at %s on %s%s\n"
              .formatted(
                  FleetTable.of(fleet.robots()),
                  Instant.now().truncatedTo(ChronoUnit.SECONDS),
                  broker,
                  fleet.trouble().map(why -> "\nNo link: " + Text.printable(why)).orElse(""));
      print(FRAME_START + frame.replace("\n", LINE_END) + FRAME_END);
      Thread.sleep(FRAME.toMillis());
    }
  }
}
