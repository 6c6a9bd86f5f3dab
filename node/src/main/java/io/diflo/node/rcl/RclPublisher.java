package io.diflo.node.rcl;

import io.diflo.msgs.cdr.Cdr;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.ros.Lifetime;
import io.diflo.node.ros.Publisher;
import java.time.Duration;

/** Writes serialized messages to one of the node's publishers. */
final class RclPublisher implements Publisher, AutoCloseable {
  private final Lifetime lifetime;
  private final String topic;
  private final MessageType type;
  private final long handle;
  private final SerializedMessage buffer = new SerializedMessage();

  RclPublisher(Lifetime lifetime, String topic, MessageType type, long handle) {
    this.lifetime = lifetime;
    this.topic = topic;
    this.type = type;
    this.handle = handle;
  }

  @Override
  public void publish(Message message) {
    if (!message.type().equals(type)) {
      throw new IllegalArgumentException(
          topic + " carries " + type.name() + ", not " + message.type().name());
    }
    send(Cdr.encode(message));
  }

  @Override
  public void publish(byte[] cdr) {
    // A middleware sends any bytes, and leaves each subscriber to fail on them.
    Cdr.decode(type, cdr);
    send(cdr);
  }

  private synchronized void send(byte[] cdr) {
    int result =
        lifetime.whileOpen(
            () -> {
              buffer.set(cdr);
              return Rcl.rcl_publish_serialized_message(handle, buffer.pointer(), null);
            });
    Rcl.check(result, "publish");
  }

  @Override
  public int subscribers() {
    long[] count = new long[1];
    int result = lifetime.whileOpen(() -> Rcl.rcl_publisher_get_subscription_count(handle, count));
    Rcl.check(result, "count subscribers");
    return Math.toIntExact(count[0]);
  }

  @Override
  public void flush(Duration timeout) {
    lifetime.await(timeout, this::acknowledgedWithin);
  }

  /** True also if the middleware cannot tell, since waiting would then gain nothing. */
  boolean acknowledgedWithin(long nanos) {
    int result = Rcl.rcl_publisher_wait_for_all_acked(handle, nanos);
    if (result == Rcl.TIMEOUT || result == Rcl.UNSUPPORTED) {
      Rcl.rcutils_reset_error();
    } else {
      Rcl.check(result, "wait for acknowledgements");
    }
    return result != Rcl.TIMEOUT;
  }

  /** Frees the buffer. The publisher goes with its node. */
  @Override
  public void close() {
    buffer.close();
  }
}
