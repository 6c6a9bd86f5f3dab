package io.diflo.node.live;

import io.diflo.model.signal.Inputs;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.monitor.Monitor;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Hands the robot's messages to the monitor on ROS time, as a recorder would have noted them. It
 * also reports the faults of that clock, which a monitor cannot see.
 */
final class InputGuard {
  /** A delivery with its receive time on the ROS clock. */
  private record Retimed(Delivery original, long receivedNanos) implements Delivery {
    @Override
    public String topic() {
      return original.topic();
    }

    @Override
    public MessageType type() {
      return original.type();
    }

    @Override
    public Message message() {
      return original.message();
    }

    @Override
    public byte[] cdr() {
      return original.cdr();
    }
  }

  private final Monitor monitor;
  private final RosClock clock;
  private final String clockTopic;
  private final Set<String> inputs;
  private final Set<String> held;
  private final Consumer<Delivery> admitted;

  private boolean paused;

  /** {@code admitted} is shown each message that the monitor gets. */
  InputGuard(Monitor monitor, Topics topics, RosClock clock, Consumer<Delivery> admitted) {
    this.admitted = admitted;
    this.monitor = monitor;
    this.clock = clock;
    clockTopic = topics.clock().name();
    inputs = Inputs.topicNames(topics.feeds());
    held = Inputs.heldTopicNames(topics.feeds());
  }

  /** Takes all that has arrived until {@code steadyNanos}. */
  void take(List<Delivery> deliveries, long steadyNanos) {
    if (!clock.isSimulated()) {
      setClock(clock.nowNanos(), steadyNanos);
    }
    for (Delivery delivery : deliveries) {
      if (clock.isSimulated() && delivery.topic().equals(clockTopic)) {
        Message time = delivery.message().message("clock");
        setClock(time.integer("sec") * 1_000_000_000 + time.integer("nanosec"), steadyNanos);
      } else if (held.contains(delivery.topic())) {
        // It is not sent again, so it counts even while the clock stands.
        admit(delivery);
      } else if (inputs.contains(delivery.topic()) && isClockRunning(steadyNanos)) {
        admit(delivery);
      }
    }
    Optional<String> standstill = clock.standstill(steadyNanos);
    if (standstill.isPresent() && !paused) {
      restart(standstill.get());
    }
    paused = standstill.isPresent();
    monitor.advanceTo(clock.lastNanos());
  }

  private boolean isClockRunning(long steadyNanos) {
    return clock.lastNanos() != 0 && clock.standstill(steadyNanos).isEmpty();
  }

  private void setClock(long nanos, long steadyNanos) {
    clock.set(nanos, steadyNanos).ifPresent(this::restart);
  }

  private void admit(Delivery delivery) {
    admitted.accept(delivery);
    monitor.accept(new Retimed(delivery, clock.lastNanos()));
  }

  private void restart(String detail) {
    monitor.restart(clock.lastNanos(), detail);
  }
}
