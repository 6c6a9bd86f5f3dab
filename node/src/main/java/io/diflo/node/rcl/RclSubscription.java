package io.diflo.node.rcl;

import com.sun.jna.Memory;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.ros.Advertisement;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Sample;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;

/** Takes serialized messages from one of the node's subscriptions, on the receiving thread. */
final class RclSubscription implements AutoCloseable {
  /** More than a {@code rmw_message_info_t} takes. It starts with the time of publication. */
  private static final int INFO_BYTES = 256;

  private final String topic;
  private final MessageType type;
  private final Qos qos;
  private final long handle;
  private final SerializedMessage buffer = new SerializedMessage();
  private final Memory info = new Memory(INFO_BYTES);

  RclSubscription(String topic, MessageType type, Qos qos, long handle) {
    this.topic = topic;
    this.type = type;
    this.qos = qos;
    this.handle = handle;
    info.clear();
  }

  String topic() {
    return topic;
  }

  long handle() {
    return handle;
  }

  /**
   * Adds what has arrived, each as a function of the time of its receipt. A publisher that is
   * faster than this thread cannot keep it here for longer than one queue takes.
   */
  void takeInto(List<Sample<LongFunction<Delivery>>> samples) {
    for (int taken = 0; taken < qos.depth(); taken++) {
      int result = Rcl.rcl_take_serialized_message(handle, buffer.pointer(), info, null);
      if (result == Rcl.NOTHING_TO_TAKE) {
        return;
      }
      Rcl.check(result, "take a message");
      byte[] cdr = buffer.get();
      // All publishers of the topic count as one writer, so the middleware's order stands.
      samples.add(
          new Sample<>(nanos -> Delivery.of(topic, nanos, type, cdr), handle, info.getLong(0)));
    }
  }

  /** The policy over which it refuses its publishers, unless it has none or accepts one. */
  Optional<String> incompatiblePolicy(List<Advertisement> graph) {
    List<Optional<String>> refusals =
        graph.stream()
            .filter(each -> each.topic().equals(topic) && each.type().equals(type.name()))
            .map(this::refusal)
            .toList();
    return refusals.isEmpty() || refusals.contains(Optional.<String>empty())
        ? Optional.empty()
        : refusals.get(0);
  }

  /** Every other policy has the default, which accepts any publisher. */
  private Optional<String> refusal(Advertisement publisher) {
    if (qos.reliable() && !publisher.reliable()) {
      return Optional.of("reliability");
    }
    return qos.transientLocal() && !publisher.transientLocal()
        ? Optional.of("durability")
        : Optional.empty();
  }

  /** Frees the buffers. The subscription goes with its node. */
  @Override
  public void close() {
    try (info) {
      buffer.close();
    }
  }
}
