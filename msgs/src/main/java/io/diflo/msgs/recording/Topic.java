package io.diflo.msgs.recording;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.cdr.Cdr;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.ros1.Ros1Delivery;
import io.diflo.msgs.recording.storage.Compression;
import io.diflo.msgs.recording.storage.Declaration;
import io.diflo.msgs.recording.storage.Entry;
import io.diflo.msgs.schema.InstalledTypes;
import io.diflo.msgs.schema.MessageType;
import io.diflo.msgs.schema.Ros1Types;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A topic in a recording. Its definition is not even parsed until its type is asked for, so that a
 * topic which nobody selects cannot fail.
 */
public final class Topic {
  private static final Logger LOG = LoggerFactory.getLogger(Topic.class);

  /** How well a message matches a type, from worst to best. */
  private enum Fit {
    NONE,
    WITH_TRAILING_BYTES,
    EXACT
  }

  /** The two differ in a ROS 1 bag alone. */
  private record Types(MessageType ros2, MessageType recorded) {}

  /** A definition's types, and where those that it leaves out were found. */
  private record Parsed(InstalledTypes installed, Types types) {}

  /**
   * Lets the recordings of one robot share their types. Every field that is read checks its
   * message's type, which is quick only for the same instance.
   */
  private static final Map<Declaration, Parsed> PARSED = new WeakHashMap<>();

  private final String name;
  private final Declaration declaration;
  private final String recording;
  private final InstalledTypes installed;
  private final Supplier<Optional<Entry>> firstEntry;

  /** Threads may race on this: it is immutable, and can be made again. */
  private @Nullable Types types;

  Topic(
      String name,
      Declaration declaration,
      String recording,
      InstalledTypes installed,
      Supplier<Optional<Entry>> firstEntry) {
    this.name = name;
    this.declaration = declaration;
    this.recording = recording;
    this.installed = installed;
    this.firstEntry = firstEntry;
  }

  /** As it was recorded, or remapped. */
  public String name() {
    return name;
  }

  Topic named(String newName) {
    return new Topic(newName, declaration, recording, installed, firstEntry);
  }

  /** Such as {@code sensor_msgs/msg/Imu}, for a ROS 1 bag too. */
  public String typeName() {
    return declaration.isRos1() ? Ros1Types.name(declaration.typeName()) : declaration.typeName();
  }

  /** Empty when no usable definition is at hand, so that its messages cannot be decoded. */
  public Optional<MessageType> type() {
    return attempt(this::requireType);
  }

  /** The same, or a {@link BadInputException} that says why there is none. */
  public MessageType requireType() {
    return types().ros2();
  }

  Delivery deliver(Entry entry, long receivedNanos) {
    if (entry instanceof Entry.Row row) {
      return Delivery.of(name(), receivedNanos, row.message().get());
    }
    byte[] payload = ((Entry.Stored) entry).payload();
    return declaration.isRos1()
        ? new Ros1Delivery(name(), receivedNanos, types().ros2(), types().recorded(), payload)
        : Delivery.of(name(), receivedNanos, types().ros2(), cdr(payload));
  }

  private Types types() {
    Types known = types;
    if (known == null) {
      try {
        known = resolve();
      } catch (BadInputException e) {
        throw new BadInputException(
            "%s: cannot decode %s: %s".formatted(recording, name(), e.getMessage()), e);
      }
      types = known;
    }
    return known;
  }

  private Types resolve() {
    if (declaration.isRos1()) {
      return declared();
    }
    if (!declaration.encoding().equals(Declaration.CDR)) {
      throw new BadInputException(
          "its encoding is '" + declaration.encoding() + "', and diflo reads only CDR and ROS 1");
    }
    MessageType type = declaration.definition().isBlank() ? undefined() : choose();
    return new Types(type, type);
  }

  private Types declared() {
    synchronized (PARSED) {
      Parsed parsed = PARSED.get(declaration);
      if (parsed == null || !parsed.installed.equals(installed)) {
        parsed = new Parsed(installed, parse(declaration.definition()));
        PARSED.put(declaration, parsed);
      }
      return parsed.types;
    }
  }

  private Types parse(String definition) {
    if (declaration.isRos1()) {
      return new Types(
          Ros1Types.asRos2(typeName(), definition), Ros1Types.asRecorded(typeName(), definition));
    }
    MessageType type =
        declaration.language().equals("ros2idl")
            ? installed.parseIdl(typeName(), definition)
            : installed.parse(typeName(), definition);
    return new Types(type, type);
  }

  /** A blank definition is one that the recorder lacked, or else that of a type without fields. */
  private MessageType undefined() {
    try {
      MessageType type = installed.get(typeName());
      warnOfUnreadData(type);
      return type;
    } catch (BadInputException e) {
      MessageType empty = installed.parse(typeName(), "");
      if (declaration.language().equals("ros2msg")
          && firstEntry.get().orElse(null) instanceof Entry.Stored first
          && fit(empty, first) == Fit.EXACT) {
        return empty;
      }
      throw e;
    }
  }

  /** The bag's own definition wins, unless its messages show it to be wrong and another right. */
  private MessageType choose() {
    Optional<MessageType> other = attempt(() -> installed.get(typeName()));
    MessageType own;
    try {
      own = declared().ros2();
    } catch (BadInputException e) {
      return other.orElseThrow(() -> e);
    }
    if (other.isPresent()
        && !other.get().equals(own)
        && firstEntry.get().orElse(null) instanceof Entry.Stored first
        && fit(other.get(), first).compareTo(fit(own, first)) > 0) {
      return other.get();
    }
    return own;
  }

  private Fit fit(MessageType type, Entry.Stored entry) {
    if (attempt(() -> Cdr.decodeExactly(type, cdr(entry.payload()))).isPresent()) {
      return Fit.EXACT;
    }
    return attempt(() -> Cdr.decode(type, cdr(entry.payload()))).isPresent()
        ? Fit.WITH_TRAILING_BYTES
        : Fit.NONE;
  }

  /** Trailing bytes that are not zeros may be fields that an outdated definition lacks. */
  private void warnOfUnreadData(MessageType type) {
    if (firstEntry.get().orElse(null) instanceof Entry.Stored first
        && fit(type, first) == Fit.WITH_TRAILING_BYTES) {
      byte[] cdr = cdr(first.payload());
      int end = Cdr.encode(Cdr.decode(type, cdr)).length;
      if (IntStream.range(end, cdr.length).anyMatch(i -> cdr[i] != 0)) {
        LOG.warn(
            "{}: messages on {} go on past the last field of {}; is its definition the one that was recorded?",
            recording,
            name(),
            type);
      }
    }
  }

  private byte[] cdr(byte[] payload) {
    try {
      return Compression.unpackMessage(payload);
    } catch (IOException e) {
      throw new BadInputException("%s: %s: %s".formatted(recording, name(), e.getMessage()), e);
    }
  }

  private static <T> Optional<T> attempt(Supplier<T> step) {
    try {
      return Optional.of(step.get());
    } catch (BadInputException e) {
      return Optional.empty();
    }
  }

  @Override
  public String toString() {
    return name();
  }
}
