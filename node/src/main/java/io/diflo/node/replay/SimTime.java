package io.diflo.node.replay;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.Topic;
import io.diflo.msgs.schema.MalformedMessageException;
import io.diflo.msgs.schema.Message;
import java.util.OptionalLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The time on a recording's {@code /clock}. Simulated stamps are compared with it, as under {@code
 * use_sim_time}: a simulator that runs slower than the recorder's clock is not late.
 */
final class SimTime {
  static final String TOPIC = "/clock";

  private static final Logger LOG = LoggerFactory.getLogger(SimTime.class);

  private OptionalLong nanos = OptionalLong.empty();

  static boolean isClock(Topic topic) {
    return topic.name().equals(TOPIC)
        && topic.type().filter(type -> type.name().equals("rosgraph_msgs/msg/Clock")).isPresent();
  }

  void accept(Delivery clock) {
    try {
      Message time = clock.message().message("clock");
      nanos = OptionalLong.of(time.integer("sec") * 1_000_000_000 + time.integer("nanosec"));
    } catch (MalformedMessageException e) {
      LOG.debug("Skipping a damaged message on {}", TOPIC, e);
    }
  }

  /** Empty until the first message. */
  OptionalLong nanos() {
    return nanos;
  }
}
