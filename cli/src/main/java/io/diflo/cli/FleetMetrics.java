package io.diflo.cli;

import io.diflo.msgs.error.BadInputException;
import io.diflo.node.mqtt.FleetWatch;
import io.diflo.node.mqtt.RobotStatus;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves a fleet's state to Prometheus. Each scrape reads it afresh, so no all-clear lingers. */
final class FleetMetrics implements AutoCloseable {
  private static final Pattern ADDRESS = Pattern.compile("(?:(.+):)?(\\d{1,5})");
  private static final int MAX_PORT = 65_535;

  private final FleetWatch fleet;
  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final HTTPServer server;

  /**
   * Listens at {@code [HOST:]PORT}, and without a host on the loopback interface.
   *
   * @throws BadInputException if it cannot
   */
  FleetMetrics(FleetWatch fleet, String address) {
    this.fleet = fleet;
    gauge("diflo_robot_clear", "1 on a live all-clear, and else 0", robot -> flag(robot.isClear()));
    gauge("diflo_robot_caution", "1 if clear, but near a stop", robot -> flag(robot.caution()));
    gauge("diflo_robot_risk", "Above 1, the robot stops", RobotStatus::risk);
    gauge(
        "diflo_robot_heard_seconds",
        "The age of the last live verdict",
        robot -> robot.heardAgo().stream().mapToDouble(age -> age.toMillis() / 1e3).findAny());
    GaugeWithCallback.builder()
        .name("diflo_robot_state")
        .help("Always 1. The reason is empty for the all-clear")
        .labelNames("robot", "model_id", "reason")
        .callback(
            sample ->
                fleet
                    .robots()
                    .forEach(r -> sample.call(1, r.robot(), r.modelId(), r.reason().orElse(""))))
        .register(registry);
    CounterWithCallback.builder()
        .name("diflo_robot_stops_total")
        .help("Stops that followed an all-clear, also between two scrapes")
        .labelNames("robot")
        .callback(sample -> fleet.robots().forEach(r -> sample.call((double) r.stops(), r.robot())))
        .register(registry);
    GaugeWithCallback.builder()
        .name("diflo_broker_connected")
        .help("1 while there is a link to the broker")
        .callback(sample -> sample.call(fleet.trouble().isEmpty() ? 1 : 0))
        .register(registry);
    server = serve(address);
  }

  private void gauge(String name, String help, Function<RobotStatus, OptionalDouble> value) {
    GaugeWithCallback.builder()
        .name(name)
        .help(help)
        .labelNames("robot")
        .callback(
            sample ->
                fleet
                    .robots()
                    .forEach(r -> value.apply(r).ifPresent(v -> sample.call(v, r.robot()))))
        .register(registry);
  }

  private static OptionalDouble flag(boolean on) {
    return OptionalDouble.of(on ? 1 : 0);
  }

  private HTTPServer serve(String address) {
    Matcher parts = ADDRESS.matcher(address);
    int port = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
    if (port < 1 || port > MAX_PORT) {
      throw new BadInputException("--metrics must be PORT or HOST:PORT, not '" + address + "'");
    }
    try {
      String host = parts.group(1);
      return HTTPServer.builder()
          .inetAddress(
              host == null ? InetAddress.getLoopbackAddress() : InetAddress.getByName(host))
          .port(port)
          .registry(registry)
          .buildAndStart();
    } catch (IOException e) {
      throw new BadInputException("cannot serve metrics on " + address + ": " + e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    server.close();
  }
}
