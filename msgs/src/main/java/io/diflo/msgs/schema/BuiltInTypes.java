package io.diflo.msgs.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diflo.msgs.error.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The types that need no ROS install: the class-path resources {@code /msg/<pkg>/<T>.msg}. They are
 * named {@code pkg/T} or {@code pkg/msg/T}.
 */
public final class BuiltInTypes {
  private static final Map<String, MessageType> LOADED = new ConcurrentHashMap<>();

  private BuiltInTypes() {}

  public static MessageType get(String name) {
    return LOADED.computeIfAbsent(
        Definitions.fullName(name),
        fullName ->
            MessageType.parse(
                fullName,
                text(fullName)
                    .orElseThrow(() -> new BadInputException("unknown message type " + name))));
  }

  static Optional<String> text(String name) {
    return resource("/msg/", name);
  }

  /** The text of a type whose fields have changed since Humble. */
  static Optional<String> textAfterHumble(String name) {
    return resource("/msg-after-humble/", name);
  }

  private static Optional<String> resource(String folder, String name) {
    String shortName = Definitions.shortName(name);
    if (!shortName.matches("\\w+/\\w+")) {
      return Optional.empty();
    }
    try (InputStream in = BuiltInTypes.class.getResourceAsStream(folder + shortName + ".msg")) {
      return in == null ? Optional.empty() : Optional.of(new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
