package io.diflo.msgs.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diflo.msgs.error.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the definition behind a type's name, which is all that discovery, or an older bag, tells.
 *
 * @param folders each holds {@code <package>/msg/<Type>.msg} or {@code .idl}, or is one such
 *     package. The first to have a type wins, and the built-in types come last.
 */
public record InstalledTypes(List<Path> folders) {
  /** The built-in types alone. */
  public static final InstalledTypes NONE = new InstalledTypes(List.of());

  private static final Pattern NAME = Pattern.compile("(\\w+)/msg/(\\w+)");

  public InstalledTypes {
    folders = List.copyOf(folders);
  }

  /**
   * Looks in {@code first}, and then in every workspace that has been sourced.
   *
   * @throws BadInputException if one of {@code first} is not a folder
   */
  public static InstalledTypes of(List<Path> first, Map<String, String> env) {
    for (Path folder : first) {
      if (!Files.isDirectory(folder)) {
        throw new BadInputException("--msg-path " + folder + " is not a folder");
      }
    }
    Stream<Path> sourced =
        Arrays.stream(env.getOrDefault("AMENT_PREFIX_PATH", "").split(":"))
            .filter(prefix -> !prefix.isEmpty())
            .map(prefix -> Path.of(prefix, "share"));
    return new InstalledTypes(Stream.concat(first.stream(), sourced).toList());
  }

  /**
   * The type called {@code pkg/msg/T} or {@code pkg/T}.
   *
   * @throws BadInputException if its definition, or one that it nests, is missing or wrong
   */
  public MessageType get(String name) {
    return parse(name, text(Definitions.fullName(name)).orElseThrow(() -> missing(name)));
  }

  /**
   * Every definition known under this name: that of {@link #get}, and then the built-in ones of
   * each ROS 2 release.
   */
  public List<MessageType> versions(String name) {
    Stream<MessageType> builtIn =
        Stream.of(BuiltInTypes.text(name), BuiltInTypes.textAfterHumble(name))
            .flatMap(Optional::stream)
            .map(text -> NONE.parse(name, text));
    return Stream.concat(Stream.of(get(name)), builtIn).distinct().toList();
  }

  /** As {@link MessageType#parse}, with the types that the text lacks taken from here. */
  public MessageType parse(String name, String definition) {
    return Definitions.parse(name, definition, this);
  }

  /** The same for OMG IDL, as rosbag2 stores the types that have no .msg file ("ros2idl"). */
  public MessageType parseIdl(String name, String idl) {
    return Definitions.link(name, IdlParser.structs(name, idl), this);
  }

  static BadInputException missing(String name) {
    return new BadInputException(
        "the definition of " + name + " is missing; source its workspace, or give --msg-path");
  }

  /** The .msg text of one type, without that of the types it nests. */
  Optional<String> text(String name) {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches()) {
      return Optional.empty();
    }
    for (Path folder : folders) {
      Path messages = messagesOf(parts.group(1), folder.toAbsolutePath().normalize());
      Path msg = messages.resolve(parts.group(2) + ".msg");
      Path idl = messages.resolve(parts.group(2) + ".idl");
      if (Files.isRegularFile(msg)) {
        return Optional.of(read(msg));
      }
      if (Files.isRegularFile(idl)) {
        return Optional.ofNullable(IdlParser.structs(name, read(idl)).get(name));
      }
    }
    return BuiltInTypes.text(name);
  }

  private static Path messagesOf(String pkg, Path folder) {
    Path messages = Path.of(pkg, "msg");
    if (Files.isDirectory(folder.resolve(messages))) {
      return folder.resolve(messages);
    }
    return folder.endsWith(messages)
        ? folder
        : folder.resolve(folder.endsWith(pkg) ? Path.of("msg") : messages);
  }

  /** Bytes that are not UTF-8 are let through: they are in comments. */
  private static String read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(MessageType.MAX_DEFINITION_CHARACTERS + 1), UTF_8)
          .replace("\ufeff", "");
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file + ": " + e, e);
    }
  }
}
