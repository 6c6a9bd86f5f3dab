package io.diflo.node.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.withSettings;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.diflo.model.device.Device;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.folder.Model;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.node.TrainedRover;
import io.diflo.node.arguments.Parameters;
import io.diflo.node.arguments.RosArguments;
import io.diflo.node.dds.CycloneTransport;
import io.diflo.node.dds.Domain;
import io.diflo.node.middleware.TransportFactory;
import io.diflo.node.output.Output;
import io.diflo.node.rcl.RclTransport;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import io.diflo.sim.Robot;
import io.diflo.sim.Simulation;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;

/**
 * A running node and a simulated rover that obeys it, joined by real DDS. The node's clocks move
 * only when the rover takes a step, and the node takes one turn for each step, so a stated time
 * holds exactly however busy the machine is.
 */
final class Rig implements AutoCloseable {
  static final int DOMAIN = 60;
  private static final long STEP_NANOS = 10_000_000;
  private static final long HEARTBEAT_NANOS = 50_000_000;
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  final Simulation rover = Robot.ROVER.start(1, TrainedRover.START_NANOS);
  final Transport robotSide = join("/robot");

  /** Takes the place of the transport's own, so that the services run on any transport. */
  final OfferedServices services = new OfferedServices();

  /** What ended the node's run, if anything did. */
  final CompletableFuture<Throwable> crash = new CompletableFuture<>();

  /** Whatever becomes of each of the rover's messages on its way. */
  Function<Delivery, List<Delivery>> link = List::of;

  /** From the rover's time to what {@code /clock} says; nothing is sent for a negative time. */
  LongUnaryOperator clock = nanos -> -1;

  /** How far the node's wall clock is ahead of the rover's time. */
  volatile long wallLeadNanos;

  /** The node's forecaster, which a test may swap. */
  volatile Forecaster field = TrainedRover.FIELD;

  private final Transport nodeSide = join("/node");
  private final Map<String, Publisher> publishers = new HashMap<>();
  private final Map<String, List<Message>> heard = new HashMap<>();
  private final Semaphore turns = new Semaphore(0);
  private final Semaphore idle = new Semaphore(0);
  private final String name;
  private final Node.Settings settings;
  private final StartupStop hold;
  private final Node node;
  private final Thread thread = new Thread(this::runNode, "rig-monitor");
  private volatile long elapsedNanos;
  private volatile long announcedNanos;

  Rig(Path state, String... rosArguments) {
    this(TrainedRover.MODEL, state, rosArguments);
  }

  Rig(Model model, Path state, String... rosArguments) {
    settings = settings(state, rosArguments);
    name = settings.name();
    var clocks =
        new Clocks(
            () -> elapsedNanos, () -> TrainedRover.START_NANOS + elapsedNanos + wallLeadNanos);
    listen(name + "/safety_stop", "std_msgs/Bool", new Qos(true, true, 1000));
    listen(name + "/status", "diflo_msgs/Status", new Qos(true, true, 1000));
    listen(Output.SUMMARY);
    hold = new StartupStop(inTurns(), settings);
    node = new Node(model, hold, verdict -> announcedNanos = elapsedNanos, clocks);
    thread.start();
    idle.acquireUninterruptibly();
    await("a first verdict", () -> !heard("summary").isEmpty());
  }

  /** Joins the rig's graph, by the transport that {@code DIFLO_TRANSPORT} names. */
  static Transport join(String nodeName) {
    return TransportFactory.fromEnvironment(System.getenv()).kind() == TransportFactory.Kind.RCLJAVA
        ? RclTransport.open(nodeName)
        : CycloneTransport.open(Domain.loopback(DOMAIN));
  }

  static Node.Settings settings(Path state, String... rosArguments) {
    RosArguments ros = RosArguments.parse(List.of(rosArguments));
    return new Node.Settings(
        ros.names(), ros.parameters(Parameters.defaults(state, Device.CPU)), DOMAIN);
  }

  private void runNode() {
    try {
      node.run(
          new Forecaster() {
            @Override
            public List<Forecast> forecast(List<float[]> conditions) {
              return field.forecast(conditions);
            }

            @Override
            public List<Forecast> scores(List<float[]> conditions) {
              return field.scores(conditions);
            }

            @Override
            public List<float[]> sample(List<float[]> conditions) {
              return field.sample(conditions);
            }
          });
    } catch (RuntimeException | Error e) {
      crash.complete(e);
    } finally {
      idle.release();
    }
  }

  /** The node's transport, which receives only when the rig gives it a turn. */
  private Transport inTurns() {
    Transport stepped =
        mock(Transport.class, withSettings().stubOnly().defaultAnswer(delegatesTo(nodeSide)));
    doAnswer(
            call -> {
              idle.release();
              try {
                turns.acquire();
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
              }
              return nodeSide.receive(Duration.ZERO);
            })
        .when(stepped)
        .receive(any());
    doReturn(Optional.of(services)).when(stepped).services();
    return stepped;
  }

  void listen(String topic, String type, Qos qos) {
    robotSide.subscribe(topic, BuiltInTypes.get(type), qos);
  }

  void listen(Output output) {
    robotSide.subscribe(output.topicOf(name), output.type(), Qos.RELIABLE);
  }

  /** Within a process, DDS has delivered a message by the time this returns. */
  void publish(String topic, Message message) {
    publishers
        .computeIfAbsent(topic, t -> robotSide.publisher(t, message.type(), Qos.RELIABLE))
        .publish(message);
  }

  /** Sends {@code reset} or {@code override}, which the node gets in its next turn. */
  void request(String what) {
    publish(name + "/" + what, Message.builder(BuiltInTypes.get("std_msgs/Empty")).build());
  }

  /** Drives until the node has earned its all-clear, and forgets what it said until then. */
  Rig warmedUp() {
    drive(1);
    awaitClear();
    forget();
    return this;
  }

  void drive(double seconds) {
    for (long i = Math.round(seconds * 1e9 / STEP_NANOS); i > 0; i--) {
      step();
      turn();
      await(
          "a heartbeat", () -> elapsedNanos - announcedNanos <= HEARTBEAT_NANOS || crash.isDone());
    }
  }

  void driveUntil(BooleanSupplier goal, double mostSeconds) {
    long endNanos = elapsedNanos + Math.round(mostSeconds * 1e9);
    while (!goal.getAsBoolean()) {
      assertThat(elapsedNanos)
          .as("time to reach the goal; status %s", status())
          .isLessThan(endNanos);
      drive(0.01);
    }
  }

  /** Drives until the node has complete evidence again after a fault, and so may be reset. */
  void driveUntilResettable() {
    drive(0.1 + TrainedRover.RESET_WAIT_SECONDS);
  }

  /** Drives while the node's thread gets no turn, so that messages queue up. */
  void driveUnwatched(double seconds) {
    for (long i = Math.round(seconds * 1e9 / STEP_NANOS); i > 0; i--) {
      step();
    }
  }

  void turn() {
    beginTurn();
    endTurn();
  }

  void beginTurn() {
    turns.release();
  }

  void endTurn() {
    if (!crash.isDone()) {
      idle.acquireUninterruptibly();
    }
  }

  private void step() {
    collect(Duration.ZERO);
    rover.setStopped(!settings.parameters().shadow() && isStopped());
    List<Delivery> readings = rover.step();
    elapsedNanos += STEP_NANOS;
    long timeNanos = clock.applyAsLong(rover.nowNanos());
    if (timeNanos >= 0) {
      publish(
          "/clock",
          Message.builder(BuiltInTypes.get("rosgraph_msgs/Clock"))
              .set("clock.sec", timeNanos / 1_000_000_000)
              .set("clock.nanosec", timeNanos % 1_000_000_000)
              .build());
    }
    for (Delivery reading : readings) {
      link.apply(reading).forEach(sent -> publish(sent.topic(), sent.message()));
    }
  }

  /** With the clocks held, waits to be told to stop for {@code reason}. Returns that status. */
  Message awaitStop(String reason) {
    await("a stop for " + reason, () -> status().text("reason").equals(reason) && isStopped());
    return status();
  }

  void awaitClear() {
    await("the all-clear", () -> !status().bool("stop") && !isStopped());
  }

  Message awaitStatus(Predicate<Message> wanted) {
    await("another status", () -> wanted.test(status()));
    return status();
  }

  void await(String what, BooleanSupplier condition) {
    long endNanos = System.nanoTime() + PATIENCE.toNanos();
    collect(Duration.ZERO);
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - endNanos > 0) {
        throw new AssertionError("waited in vain for " + what + "; heard " + status());
      }
      collect(Duration.ofMillis(1));
    }
  }

  private void collect(Duration timeout) {
    for (Delivery delivery : robotSide.receive(timeout)) {
      heard(delivery.topic()).add(delivery.message());
    }
  }

  /** The messages so far on an absolute topic, or on one under the node's name. */
  List<Message> heard(String topic) {
    return heard.computeIfAbsent(
        topic.startsWith("/") ? topic : name + "/" + topic, t -> new ArrayList<>());
  }

  /** Forgets all but the last message on each topic. */
  void forget() {
    collect(Duration.ZERO);
    heard.values().forEach(all -> all.subList(0, Math.max(0, all.size() - 1)).clear());
  }

  /** In shadow mode, this is up to 200 ms old. */
  Message status() {
    return settings.parameters().shadow() ? summary().message("verdict") : last(heard("status"));
  }

  Message summary() {
    return last(heard("summary"));
  }

  /** The event log, which is whole once the node has ended. */
  List<JsonNode> events() throws IOException {
    File log = settings.recordsFolder().resolve("events.jsonl").toFile();
    try (var lines = new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(log)) {
      return lines.readAll();
    }
  }

  /** Each event, with its reason or whether it was granted, such as {@code stop clock}. */
  List<String> story() throws IOException {
    return events().stream()
        .filter(event -> !event.get("event").asText().equals("bag"))
        .map(
            e ->
                e.get("event").asText()
                    + " "
                    + e.path("reason").asText()
                    + e.path("granted").asText())
        .map(String::strip)
        .toList();
  }

  boolean isStopped() {
    return last(heard("safety_stop")).bool("data");
  }

  /** Each value that {@code ~/safety_stop} has had since {@link #forget}. */
  List<Boolean> stops() {
    return heard("safety_stop").stream().map(stop -> stop.bool("data")).distinct().toList();
  }

  static Message last(List<Message> messages) {
    assertThat(messages).isNotEmpty();
    return messages.get(messages.size() - 1);
  }

  /** Ends the node as a signal would, and leaves the rover's side open. */
  void endNode() {
    thread.interrupt();
    await("the node's thread to end", () -> !thread.isAlive());
    node.close();
    hold.close();
  }

  @Override
  public void close() {
    try (robotSide;
        nodeSide) {
      endNode();
    }
  }
}
