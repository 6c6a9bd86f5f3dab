package io.diflo.node.arguments;

import io.diflo.msgs.error.BadInputException;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A value that the user gave a parameter.
 *
 * @param where the argument, or the file and line
 * @param value as typed, without YAML's quotes; empty for a list or a group
 * @param items the texts of a list; empty for anything else
 */
record Assignment(
    String where, String name, Optional<String> value, Optional<List<String>> items, Scope scope) {
  /** Whom an assignment addresses. */
  enum Scope {
    /** This node, by its name. */
    THIS_NODE,
    /** A bare {@code -p}: typed for this node, or passed to every node by a parent launch file. */
    COMMAND_LINE,
    /** A section of a file that other nodes read too, such as that of the wildcard. */
    SHARED_SECTION
  }

  boolean flag() {
    return switch (word()) {
      case "true", "yes", "y", "on" -> true;
      case "false", "no", "n", "off" -> false;
      default -> throw refusal("true or false");
    };
  }

  Duration seconds(double least, double most) {
    return Duration.ofNanos(Math.round(number("a number of seconds", least, most) * 1e9));
  }

  /** {@code kind} is for the error, such as "a number of seconds". */
  double number(String kind, double least, double most) {
    String expected = "%s from %s to %s".formatted(kind, plain(least), plain(most));
    try {
      double number = new BigDecimal(word()).doubleValue();
      if (number >= least && number <= most) {
        return number;
      }
    } catch (NumberFormatException e) {
      throw refusal(expected);
    }
    throw refusal(expected);
  }

  /** YAML turns a bare {@code off} into {@code false} on its way through launch_ros. */
  <E extends Enum<E>> E choice(E[] choices) {
    List<String> words =
        Arrays.stream(choices).map(c -> c.name().toLowerCase(Locale.ROOT)).toList();
    int index = words.indexOf(word().equals("false") ? "off" : word());
    if (index < 0) {
      throw refusal("one of " + String.join(", ", words));
    }
    return choices[index];
  }

  /** Empty for the empty text. No shell expands a {@code ~} in a parameter, so this does. */
  Optional<Path> folder() {
    String text = value.orElseThrow(() -> refusal("a folder"));
    String expanded =
        text.equals("~") || text.startsWith("~/") ? Parameters.home() + text.substring(1) : text;
    try {
      return text.isEmpty() ? Optional.empty() : Optional.of(Path.of(expanded));
    } catch (InvalidPathException e) {
      throw refusal("a folder");
    }
  }

  /** A list, or one name alone. ROS 2 has no empty list, so the empty text stands for none. */
  List<String> topics() {
    String expected = "a list of topics, such as [/scan, /tf]";
    List<String> names =
        items.or(() -> value.map(List::of)).orElseThrow(() -> refusal(expected)).stream()
            .filter(topic -> !topic.isEmpty())
            .toList();
    for (String topic : names) {
      if (!Names.isTopicName(topic)) {
        throw new BadInputException(
            "%s: '%s' in %s is not a topic name".formatted(where, topic, name));
      }
    }
    return names;
  }

  private String word() {
    return value.orElse("").strip().toLowerCase(Locale.ROOT);
  }

  private BadInputException refusal(String expected) {
    String given = value.map("'%s'"::formatted).orElse("a list or a group");
    return new BadInputException(
        "%s: %s must be %s, not %s".formatted(where, name, expected, given));
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
