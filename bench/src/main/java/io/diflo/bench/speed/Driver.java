package io.diflo.bench.speed;

import io.diflo.model.signal.Nanos;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.schema.Message;
import io.diflo.node.output.Output;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The robot's side of a live benchmark. One thread publishes the arm's states on time and listens
 * in between, so both ends of a latency are read from one clock.
 */
final class Driver implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private static final EnumSet<Output> VERDICTS = EnumSet.of(Output.SAFETY_STOP, Output.STATUS);

  private final Transport transport;
  private final NodeProcess.Address address;
  private final NodeProcess node;
  private final Publisher states;

  private final long periodNanos;
  private final long tickNanos;
  private final long startNanos;
  private final ArmStates arm = new ArmStates();

  private long stampNanos;
  private long dueNanos;

  private OptionalLong firstHeartbeatNanos = OptionalLong.empty();
  private Optional<Delivery> lastStatus = Optional.empty();

  /**
   * When states go out, and which of them are owed a verdict.
   *
   * @param phaseNanos how long after its stamp each state is sent
   */
  record Pace(long periodNanos, long phaseNanos, long tickNanos) {}

  /** Starts the node. */
  Driver(Transport transport, NodeProcess.Address address, Pace pace, Supplier<NodeProcess> start) {
    this.transport = transport;
    this.address = address;
    tickNanos = pace.tickNanos;
    periodNanos = pace.periodNanos;
    states = transport.publisher(address.input(), ArmStates.TYPE, Qos.SENSOR);

    VERDICTS.forEach(this::subscribe);
    // Stamps follow the wall clock, as a robot's do, so the node checks their age too.
    long wallNanos = ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
    startNanos = System.nanoTime();
    stampNanos = wallNanos - wallNanos % periodNanos;
    dueNanos = startNanos - wallNanos % periodNanos + pace.phaseNanos;
    node = start.get();
  }

  /** Makes the node publish its scores and predictions too. */
  void listenToAll() {
    EnumSet.complementOf(VERDICTS).forEach(this::subscribe);
  }

  private void subscribe(Output output) {
    transport.subscribe(output.topicOf(address.node()), output.type(), Qos.RELIABLE);
  }

  NodeProcess node() {
    return node;
  }

  /** How long after the start the first {@code ~/safety_stop} came. */
  double secondsUntilHeartbeat() {
    Tally unused = new Tally();
    await("no heartbeat", () -> firstHeartbeatNanos.isPresent(), () -> publishNext(unused));
    return Nanos.toSeconds(firstHeartbeatNanos.orElseThrow() - startNanos);
  }

  /** Drives until a status meets {@code goal}, and says how long after the start it came. */
  double secondsUntil(String lack, Predicate<Message> goal) {
    Tally unused = new Tally();
    BooleanSupplier met = () -> lastStatus.map(Delivery::message).filter(goal).isPresent();
    await(lack, met, () -> publishNext(unused));
    return Nanos.toSeconds(lastStatus.orElseThrow().receivedNanos() - startNanos);
  }

  void drive(Duration time, Tally tally) {
    for (long left = time.toNanos(); left > 0; left -= periodNanos) {
      publishNext(tally);
    }
  }

  /** Waits for the last verdicts, which would otherwise be missing if they were the slowest. */
  void finish(Tally tally) {
    await(
        "no verdict",
        () -> !tally.isOwedVerdicts(),
        () -> listen(Duration.ofNanos(periodNanos), tally));
  }

  private static void await(String lack, BooleanSupplier goal, Runnable step) {
    long endNanos = System.nanoTime() + PATIENCE.toNanos();
    while (!goal.getAsBoolean()) {
      if (System.nanoTime() - endNanos > 0) {
        throw new BadInputException(
            "the node under test gave %s in %d s".formatted(lack, PATIENCE.toSeconds()));
      }
      step.run();
    }
  }

  private void publishNext(Tally tally) {
    stampNanos += periodNanos;
    dueNanos += periodNanos;
    Message state = arm.at(stampNanos);
    do {
      listen(Duration.ofNanos(Math.max(0, dueNanos - System.nanoTime())), tally);
    } while (dueNanos - System.nanoTime() > 0);
    if (stampNanos % tickNanos == 0) {
      tally.sent(stampNanos, System.nanoTime());
    }
    states.publish(state);
  }

  private void listen(Duration timeout, Tally tally) {
    if (Thread.currentThread().isInterrupted()) {
      throw new BadInputException("the benchmark was interrupted");
    }
    node.requireAlive();
    for (Delivery delivery : transport.receive(timeout)) {
      if (delivery.type().equals(Output.STATUS.type())) {
        follow(delivery, tally);
      } else if (firstHeartbeatNanos.isEmpty()) {
        firstHeartbeatNanos = OptionalLong.of(delivery.receivedNanos());
      }
    }
  }

  private void follow(Delivery delivery, Tally tally) {
    Message status = delivery.message();
    tally.heard(status, delivery.receivedNanos());
    lastStatus = Optional.of(delivery);
  }

  @Override
  public void close() {
    node.close();
  }
}
