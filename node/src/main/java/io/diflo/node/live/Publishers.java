package io.diflo.node.live;

import io.diflo.msgs.schema.Message;
import io.diflo.node.monitor.Assessment;
import io.diflo.node.output.Output;
import io.diflo.node.output.OutputMessages;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** The publishers under the node's name. Any thread may use them. */
final class Publishers {
  private final OutputMessages messages;
  private final Map<Output, Publisher> publishers = new EnumMap<>(Output.class);

  /** Ends the startup stop's heartbeat, so the watchdog's must begin next. */
  Publishers(StartupStop startup, Topics topics, OutputMessages messages) {
    this.messages = messages;
    boolean shadow = startup.settings().parameters().shadow();
    for (Output output : Output.values()) {
      if (output != Output.SAFETY_STOP && messages.has(output) && !(shadow && output.isObeyed())) {
        Qos qos = output.isObeyed() ? Qos.LATCHED : Qos.RELIABLE;
        String topic = topics.output(output).name();
        publishers.put(output, startup.transport().publisher(topic, output.type(), qos));
      }
    }
    startup.handOver().ifPresent(stops -> publishers.put(Output.SAFETY_STOP, stops));
  }

  /** Publishes the stop, the caution and the status, unless in shadow mode. Returns the status. */
  Message publishVerdict(Announcement announcement) {
    publish(Output.SAFETY_STOP, OutputMessages.safetyStop(announcement.stop().isPresent()));
    publish(Output.CAUTION, OutputMessages.caution(announcement.caution()));
    Message status = messages.status(announcement.tick(), announcement.verdict());
    publish(Output.STATUS, status);
    return status;
  }

  /**
   * Serializes a message only if its topic has a subscriber: serializing costs more than the solve.
   *
   * @param stopped whether the robot is stopped now, which may be later than {@code assessment}
   * @param isNewest false in a backlog, which sampling would make longer
   */
  void publishReading(Assessment assessment, boolean stopped, boolean isNewest) {
    for (Map.Entry<Output, Publisher> entry : publishers.entrySet()) {
      Output output = entry.getKey();
      boolean isSkipped =
          (stopped && output.isWithheldDuringStop()) || (!isNewest && output.isSampled());
      if (output.isReading() && !isSkipped && entry.getValue().subscribers() > 0) {
        messages.reading(output, assessment).ifPresent(entry.getValue()::publish);
      }
    }
  }

  /** Whether any topic that needs the prediction has a subscriber. */
  boolean isPredictionWanted() {
    for (Map.Entry<Output, Publisher> entry : publishers.entrySet()) {
      if (entry.getKey().isPredicted() && entry.getValue().subscribers() > 0) {
        return true;
      }
    }
    return false;
  }

  void flushVerdict(Duration timeout) {
    publisher(Output.SAFETY_STOP).ifPresent(stops -> stops.flush(timeout));
    publisher(Output.STATUS).ifPresent(statuses -> statuses.flush(timeout));
  }

  void publish(Output output, Message message) {
    publisher(output).ifPresent(publisher -> publisher.publish(message));
  }

  private Optional<Publisher> publisher(Output output) {
    return Optional.ofNullable(publishers.get(output));
  }
}
