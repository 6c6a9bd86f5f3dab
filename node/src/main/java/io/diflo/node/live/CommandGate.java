package io.diflo.node.live;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.MalformedMessageException;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import java.util.List;
import java.util.Optional;

/**
 * Passes velocity commands while all is clear, and commands zero during a stop. The monitor's
 * thread passes commands and the watchdog's may shut the gate, under one lock, so no command can
 * follow the first zero.
 */
final class CommandGate {
  /** Only the newest command matters, and it must not reach a base that joins later. */
  private static final Qos NEWEST = new Qos(true, false, 1);

  private static final List<String> TWIST_FIELDS =
      List.of("linear.x", "linear.y", "linear.z", "angular.x", "angular.y", "angular.z");

  private final String input;
  private final MessageType type;
  private final boolean stamped;
  private final Publisher output;
  private final RosClock clock;
  private boolean open;
  private double speedShare;
  private String frame = "";

  CommandGate(Transport transport, Topics.Commands topics, RosClock clock) {
    this.clock = clock;
    input = topics.in().name();
    type = topics.out().type();
    stamped = Message.builder(type).build().stampNanos().isPresent();
    output = transport.publisher(topics.out().name(), type, NEWEST);
  }

  /**
   * Passes the commands among {@code deliveries}, or drops them for good. An invalid one shuts the
   * gate.
   *
   * @return what was wrong with a command, if one was invalid
   */
  Optional<String> offer(List<Delivery> deliveries) {
    for (Delivery delivery : deliveries) {
      Optional<String> defect = delivery.topic().equals(input) ? offer(delivery) : Optional.empty();
      if (defect.isPresent()) {
        shut();
        return defect;
      }
    }
    return Optional.empty();
  }

  private Optional<String> offer(Delivery delivery) {
    Message command;
    try {
      command = delivery.message();
    } catch (MalformedMessageException e) {
      return Optional.of("malformed command on " + input + ": " + e.getMessage());
    }
    Message twist = stamped ? command.message("twist") : command;
    for (String field : TWIST_FIELDS) {
      // Many bases compute in floats.
      if (!Float.isFinite((float) twist.number(field))) {
        return Optional.of("the command " + input + "/" + field + " is " + twist.number(field));
      }
    }
    pass(command);
    return Optional.empty();
  }

  private synchronized void pass(Message command) {
    if (stamped) {
      frame = command.text("header.frame_id");
    }
    if (open) {
      output.publish(speedShare == 1 ? command : slowed(command));
    }
  }

  /** Scales turning as well, so that the robot keeps to the same curve. */
  private Message slowed(Message command) {
    Message.Builder slowed = Message.builder(type);
    if (stamped) {
      slowed.set("header", command.message("header"));
    }
    for (String field : TWIST_FIELDS) {
      String path = stamped ? "twist." + field : field;
      slowed.set(path, speedShare * command.number(path));
    }
    return slowed.build();
  }

  /** From now on, passes this share of each command. */
  synchronized void open(double share) {
    open = true;
    speedShare = share;
  }

  /** Commands zero, on every call: a base that listens best effort can miss one. */
  synchronized void shut() {
    open = false;
    Message.Builder zero = Message.builder(type);
    if (stamped) {
      // A controller drops a command whose stamp is old.
      zero.stamp(clock.nowNanos()).set("header.frame_id", frame);
    }
    output.publish(zero.build());
  }

  Publisher output() {
    return output;
  }
}
