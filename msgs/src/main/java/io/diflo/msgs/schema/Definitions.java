package io.diflo.msgs.schema;

import io.diflo.msgs.error.BadInputException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits rosbag2's concatenated .msg text into its types, and links each to those it nests. */
final class Definitions {
  /** MoveIt's planning messages, among the deepest in use, nest about ten levels. */
  static final int MAX_NESTING = 32;

  private static final int MAX_TYPES = 512;

  private static final Pattern HEADING =
      Pattern.compile("^={3,}+\\s*+MSG:\\h*+(\\S++)\\h*+$", Pattern.MULTILINE);

  private final Map<String, String> texts;
  private final InstalledTypes installed;
  private final Map<String, MessageType> linked = new HashMap<>();
  private final Set<String> linking = new HashSet<>();

  private Definitions(Map<String, String> texts, InstalledTypes installed) {
    this.texts = texts;
    this.installed = installed;
  }

  static MessageType parse(String name, String concatenated, InstalledTypes installed) {
    return link(name, split(name, concatenated), installed);
  }

  /** Links the type called {@code name}, given the .msg texts by full name. */
  static MessageType link(String name, Map<String, String> texts, InstalledTypes installed) {
    if (texts.size() > MAX_TYPES) {
      throw new BadInputException(name + " is made of more than " + MAX_TYPES + " types");
    }
    return new Definitions(texts, installed).link(fullName(name));
  }

  /** The text of each type, by full name. */
  static Map<String, String> split(String firstName, String concatenated) {
    checkLength(firstName, concatenated);
    Map<String, String> texts = new HashMap<>();
    Matcher heading = HEADING.matcher(concatenated);
    String name = fullName(firstName);
    int start = 0;
    while (heading.find()) {
      texts.putIfAbsent(name, concatenated.substring(start, heading.start()));
      name = fullName(heading.group(1));
      start = heading.end();
    }
    texts.putIfAbsent(name, concatenated.substring(start));
    return texts;
  }

  static void checkLength(String name, String definition) {
    if (definition.length() > MessageType.MAX_DEFINITION_CHARACTERS) {
      throw new BadInputException(
          "the definition of %s is longer than %s characters"
              .formatted(name, MessageType.MAX_DEFINITION_CHARACTERS));
    }
  }

  /** What stands between two types in the concatenated text. */
  static String heading(String fullName) {
    return "=".repeat(80) + "\nMSG: " + shortName(fullName) + "\n";
  }

  /** {@code pkg/msg/T} for {@code pkg/T}. */
  static String fullName(String name) {
    return name.indexOf('/') == name.lastIndexOf('/') ? name.replace("/", "/msg/") : name;
  }

  /** {@code pkg/T} for {@code pkg/msg/T}. */
  static String shortName(String name) {
    return name.replace("/msg/", "/");
  }

  private MessageType link(String name) {
    MessageType known = linked.get(name);
    if (known != null) {
      return known;
    }
    if (!linking.add(name)) {
      throw new BadInputException(name + " contains itself");
    }
    checkNesting(name, linking.size());
    String text =
        Optional.ofNullable(texts.get(name))
            .or(() -> installed.text(name))
            .orElseThrow(() -> InstalledTypes.missing(name));
    checkLength(name, text);
    MessageType type = MsgParser.parse(name, text, this::link);
    // A type that was linked earlier adds depth without deepening the recursion.
    checkNesting(name, type.depth());
    linking.remove(name);
    linked.put(name, type);
    return type;
  }

  private static void checkNesting(String name, int depth) {
    if (depth > MAX_NESTING) {
      throw new BadInputException(name + ": types nest more than " + MAX_NESTING + " deep");
    }
  }
}
