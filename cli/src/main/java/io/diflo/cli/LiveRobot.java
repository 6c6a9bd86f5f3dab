package io.diflo.cli;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.Message;
import io.diflo.node.output.Output;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import io.diflo.sim.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * A simulated robot on ROS 2 topics, which obeys diflo as a real one should. Each step is taken
 * when the wall clock reaches its stamp, so the robot catches up after a slow start or a stall.
 * Start the simulation at {@link #wallNanos}.
 */
final class LiveRobot {
  /** A node that has died says nothing, so silence is a stop too. */
  private static final long PATIENCE_NANOS = Duration.ofMillis(250).toNanos();

  private final Simulation simulation;
  private final Transport transport;
  private final Optional<String> stopTopic;
  private final Consumer<Delivery> published;
  private final Map<String, Publisher> publishers = new HashMap<>();
  private final long startNanos;

  private boolean toldToStop = true;
  private long toldNanos;
  private Optional<Message> status = Optional.empty();

  /** {@code node} is the full name of the diflo node to obey. */
  LiveRobot(Simulation simulation, Transport transport, String node) {
    this(simulation, transport, node, delivery -> {});
  }

  /** Also hands all that it publishes to {@code published}, such as a bag's writer. */
  LiveRobot(Simulation simulation, Transport transport, String node, Consumer<Delivery> published) {
    this(simulation, transport, Optional.of(Output.SAFETY_STOP.topicOf(node)), published);
    // Volatile: a latched all-clear may be of any age.
    transport.subscribe(Output.SAFETY_STOP.topicOf(node), Output.SAFETY_STOP.type(), Qos.RELIABLE);
    transport.subscribe(Output.STATUS.topicOf(node), Output.STATUS.type(), Qos.LATCHED);
  }

  private LiveRobot(
      Simulation simulation,
      Transport transport,
      Optional<String> stopTopic,
      Consumer<Delivery> published) {
    this.simulation = simulation;
    this.transport = transport;
    startNanos = simulation.nowNanos();
    this.stopTopic = stopTopic;
    this.published = published;
  }

  static long wallNanos() {
    return ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
  }

  /** A robot that obeys no node. */
  static LiveRobot free(Simulation simulation, Transport transport) {
    return new LiveRobot(simulation, transport, Optional.empty(), delivery -> {});
  }

  /** Waits until the next step is due, takes it, and publishes what the sensors read. */
  void step() {
    LockSupport.parkNanos(simulation.nowNanos() - wallNanos());
    for (Delivery delivery : transport.receive(Duration.ZERO)) {
      if (stopTopic.equals(Optional.of(delivery.topic()))) {
        toldToStop = delivery.message().bool("data");
        toldNanos = delivery.receivedNanos();
      } else {
        status = Optional.of(delivery.message());
      }
    }
    simulation.setStopped(isStopped());
    for (Delivery delivery : simulation.step()) {
      publishers
          .computeIfAbsent(
              delivery.topic(), t -> transport.publisher(t, delivery.type(), Qos.RELIABLE))
          .publish(delivery.message());
      published.accept(delivery);
    }
  }

  boolean isStopped() {
    return stopTopic.isPresent() && (toldToStop || System.nanoTime() - toldNanos > PATIENCE_NANOS);
  }

  /** The node's last {@code ~/status}. */
  Optional<Message> status() {
    return status;
  }

  double seconds() {
    return (simulation.nowNanos() - startNanos) / 1e9;
  }
}
