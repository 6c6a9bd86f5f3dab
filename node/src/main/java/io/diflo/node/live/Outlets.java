package io.diflo.node.live;

import io.diflo.msgs.schema.Message;
import io.diflo.node.monitor.Assessment;
import io.diflo.node.monitor.Output;
import io.diflo.node.monitor.OutputMessages;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** The publishers under the node's name. Any thread may use them. */
final class Outlets {
  private final OutputMessages messages;
  private final Map<Output, Publisher> publishers = new EnumMap<>(Output.class);

  /** Ends the hold's heartbeat, so the watchdog's must begin next. */
  Outlets(Hold hold, Topics topics, OutputMessages messages) {
    this.messages = messages;
    for (Output output : Output.values()) {
      if (output != Output.SAFETY_STOP && messages.has(output)) {
        Qos qos = output == Output.STATUS ? Qos.LATCHED : Qos.RELIABLE;
        String topic = topics.output(output).name();
        publishers.put(output, hold.transport().publisher(topic, output.type(), qos));
      }
    }
    publishers.put(Output.SAFETY_STOP, hold.handOver());
  }

  /** Publishes the stop and then the status, which it returns. */
  Message publishVerdict(Report report) {
    publisher(Output.SAFETY_STOP).publish(OutputMessages.safetyStop(report.stop().isPresent()));
    Message status = messages.status(report.assessment(), report.intervention());
    publisher(Output.STATUS).publish(status);
    return status;
  }

  /**
   * Words only what somebody listens to, since a trajectory takes longer to word than to predict.
   *
   * @param stopped about now, which may be after {@code assessment}
   */
  void publishReading(Assessment assessment, boolean stopped) {
    publishers.forEach(
        (output, publisher) -> {
          if (!(stopped && output.isWithheldDuringStop()) && publisher.subscribers() > 0) {
            messages.reading(output, assessment).ifPresent(publisher::publish);
          }
        });
  }

  void flushVerdict(Duration timeout) {
    publisher(Output.SAFETY_STOP).flush(timeout);
    publisher(Output.STATUS).flush(timeout);
  }

  private Publisher publisher(Output output) {
    return Objects.requireNonNull(publishers.get(output));
  }
}
