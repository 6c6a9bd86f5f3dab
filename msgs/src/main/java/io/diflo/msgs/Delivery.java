package io.diflo.msgs;

import io.diflo.msgs.schema.MalformedMessageException;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import java.util.Optional;

/** One message as it arrived, live or from a recording. */
public interface Delivery {
  String topic();

  long receivedNanos();

  /** The message's type, known without decoding it. */
  MessageType type();

  /**
   * Decodes on each call, so that a message nobody looks at costs nothing.
   *
   * @throws MalformedMessageException if the bytes are not a message of this type
   */
  Message message();

  /** This delivery decoded once, for several readers; empty if the message is malformed. */
  default Optional<Delivery> decoded() {
    try {
      return Optional.of(of(topic(), receivedNanos(), message()));
    } catch (MalformedMessageException thrownAgainByMessage) {
      return Optional.empty();
    }
  }

  /** The message with every field that was recorded: that of a ROS 1 bag has its {@code seq}. */
  default Message asRecorded() {
    return message();
  }

  /** The wire form, with its 4-byte encapsulation header. Callers must not change it. */
  byte[] cdr();

  static Delivery of(String topic, long receivedNanos, Message message) {
    return new DecodedDelivery(topic, receivedNanos, message);
  }

  /** Takes {@code cdr} over without copying it. */
  static Delivery of(String topic, long receivedNanos, MessageType type, byte[] cdr) {
    return new EncodedDelivery(topic, receivedNanos, type, cdr);
  }
}
