package io.diflo.msgs.recording.ros1;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.cdr.Cdr;
import io.diflo.msgs.schema.MalformedMessageException;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import io.diflo.msgs.schema.WireReader;

/** A message from a ROS 1 bag, presented as its ROS 2 equivalent. */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never compared.
public record Ros1Delivery(
    String topic, long receivedNanos, MessageType type, MessageType recordedType, byte[] bytes)
    implements Delivery {
  @Override
  public Message message() {
    return decode(type);
  }

  @Override
  public Message asRecorded() {
    return decode(recordedType);
  }

  @Override
  public byte[] cdr() {
    return Cdr.encode(message());
  }

  private Message decode(MessageType as) {
    try {
      return WireReader.ros1(as, bytes);
    } catch (MalformedMessageException e) {
      throw new MalformedMessageException(topic + ": " + e.getMessage(), e);
    }
  }
}
