package io.diflo.model.signal;

import static java.util.stream.Collectors.joining;

import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.schema.FieldPath;
import io.diflo.msgs.schema.MalformedMessageException;
import io.diflo.msgs.schema.Message;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Reads one channel's number from a message.
 *
 * @param paths the one field, or the operands of the formula
 * @param frame the {@link Message#frame()} of the messages that count, if not all do
 */
public record Probe(List<FieldPath> paths, Optional<String> frame, Optional<Formula> formula) {
  public Probe {
    paths = List.copyOf(paths);
  }

  /** Empty when this message does not carry the channel. */
  public OptionalDouble read(Message message) {
    if (!isInFrame(message)) {
      return OptionalDouble.empty();
    }
    OptionalDouble first = paths.get(0).read(message);
    if (formula.isEmpty() || first.isEmpty()) {
      return first;
    }
    OptionalDouble last = paths.get(paths.size() - 1).read(message);
    return last.isEmpty()
        ? last
        : OptionalDouble.of(formula.get().apply(first.getAsDouble(), last.getAsDouble()));
  }

  /** A mode's value: its text, or its number as people write it. */
  public Optional<String> readAsText(Message message) {
    if (paths.get(0).isText(message.type())) {
      return isInFrame(message) ? paths.get(0).readText(message) : Optional.empty();
    }
    return read(message).stream()
        .mapToObj(
            value -> value == (long) value ? Long.toString((long) value) : Double.toString(value))
        .findAny();
  }

  /** The last sound message on {@code topic} that carries the channel, before a range starts. */
  public Optional<Message> lastBeforeRangeOf(Recording recording, String topic) {
    var last = new AtomicReference<Optional<Message>>(Optional.empty());
    recording.readBeforeRange(
        Set.of(topic),
        delivery -> {
          try {
            Message message = delivery.message();
            readAsText(message).ifPresent(value -> last.set(Optional.of(message)));
          } catch (MalformedMessageException mayHaveChangedIt) {
            last.set(Optional.empty());
          }
        });
    return Objects.requireNonNull(last.get());
  }

  private boolean isInFrame(Message message) {
    return frame.isEmpty() || frame.get().equals(message.frame());
  }

  @Override
  public String toString() {
    return paths.stream().map(FieldPath::toString).collect(joining(" and "))
        + frame.map(" in the frame %s"::formatted).orElse("");
  }
}
