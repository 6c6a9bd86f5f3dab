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
 * @param shared whether it is addressed to other nodes too
 */
record Assignment(String where, String name, Optional<String> value, boolean shared) {
  boolean flag() {
    return switch (word()) {
      case "true", "yes", "y", "on" -> true;
      case "false", "no", "n", "off" -> false;
      default -> throw refusal("true or false");
    };
  }

  Duration seconds(double least, double most) {
    String expected = "a number of seconds from %s to %s".formatted(plain(least), plain(most));
    try {
      double seconds = new BigDecimal(word()).doubleValue();
      if (seconds >= least && seconds <= most) {
        return Duration.ofNanos(Math.round(seconds * 1e9));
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
