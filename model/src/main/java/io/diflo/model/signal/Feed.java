package io.diflo.model.signal;

import io.diflo.msgs.schema.Message;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Where one channel's values come from in a given recording, or on the live robot.
 *
 * @param control present for a command, a flag or a mode
 * @param earlier the message that last set a held control before a recording's range
 */
public record Feed(
    String channel,
    InputTopic topic,
    Probe field,
    long timeoutNanos,
    Optional<Control> control,
    Optional<Message> earlier) {

  /** The feed of a measured channel. */
  public Feed(String channel, InputTopic topic, Probe field, long timeoutNanos) {
    this(channel, topic, field, timeoutNanos, Optional.empty(), Optional.empty());
  }

  /** The same, from a topic of another name. */
  public Feed from(String topicName) {
    var renamed = new InputTopic(topicName, topic.typeName(), topic.definition(), topic.stamped());
    return new Feed(channel, renamed, field, timeoutNanos, control, earlier);
  }

  /** The same, with the value that {@code message} set before the first tick. */
  Feed after(Optional<Message> message) {
    return new Feed(channel, topic, field, timeoutNanos, control, message);
  }

  /** Whether its last value stays until the next, however long that takes. */
  public boolean isHeld() {
    return silence().equals(Silence.HOLD);
  }

  public Silence silence() {
    return control.map(Control::silence).orElse(Silence.FAULT);
  }

  /** The channel's value, if {@code message} carries it. An unknown mode is NaN. */
  public OptionalDouble read(Message message) {
    Optional<Mode> mode = control.flatMap(Control::mode);
    return mode.isEmpty()
        ? field.read(message)
        : field.readAsText(message).stream().mapToDouble(mode.get()::indicator).findAny();
  }

  /** In words, why the value in {@code message} is of no use, if it is not. */
  public Optional<String> defectIn(Message message) {
    OptionalDouble value = read(message);
    if (value.isEmpty() || ChannelBuffer.isValid(value.getAsDouble())) {
      return Optional.empty();
    }
    return control
        .flatMap(Control::mode)
        .flatMap(mode -> field.readAsText(message).map(mode::describeUnknown))
        .or(() -> Optional.of(channel + " is " + value.getAsDouble()));
  }
}
