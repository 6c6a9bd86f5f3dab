package io.diflo.model.config;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.error.Spelling;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** A YAML mapping with a closed set of keys, whose every error names the file and the line. */
final class YamlSection {
  private final String file;
  private final Node node;
  private final Map<String, Node> values = new HashMap<>();

  YamlSection(String file, Node node, List<String> keys) {
    this.file = file;
    this.node = node;
    if (!(node instanceof MappingNode mapping)) {
      throw refusal("expected lines of 'key: value', with the keys " + String.join(", ", keys));
    }
    for (NodeTuple entry : mapping.getValue()) {
      String typed = scalar(entry.getKeyNode(), "a key");
      String key = typed.toLowerCase(Locale.ROOT);
      if (!keys.contains(key)) {
        String hint =
            Spelling.closest(key, keys)
                .map("did you mean '%s'?"::formatted)
                .orElse("the keys here are " + String.join(", ", keys));
        throw refusal(entry.getKeyNode(), "unknown key '" + typed + "'; " + hint);
      }
      if (values.put(key, entry.getValueNode()) != null) {
        throw refusal(entry.getKeyNode(), "'" + key + "' is given twice");
      }
    }
  }

  /** The file and the line where this section starts. */
  String where() {
    return where(node);
  }

  /**
   * The value as it was typed, so that a column called {@code on} or {@code 010} keeps its name.
   */
  Optional<String> text(String key) {
    return Optional.ofNullable(values.get(key)).map(value -> scalar(value, key));
  }

  /** The same, for a value that may be empty. */
  Optional<String> anyText(String key) {
    return values.get(key) instanceof ScalarNode scalar
        ? Optional.of(scalar.getValue())
        : text(key);
  }

  OptionalDouble number(String key, double least, double most) {
    Node value = values.get(key);
    if (value == null) {
      return OptionalDouble.empty();
    }
    String typed = scalar(value, key);
    String expected =
        "%s must be a plain number from %s to %s, not '%s'"
            .formatted(key, plain(least), plain(most), typed);
    try {
      double number = new BigDecimal(typed).doubleValue();
      if (number < least || number > most) {
        throw refusal(value, expected);
      }
      return OptionalDouble.of(number);
    } catch (NumberFormatException e) {
      throw new BadInputException(where(value) + ": " + expected, e);
    }
  }

  Optional<Boolean> flag(String key) {
    return Optional.ofNullable(values.get(key))
        .map(
            value ->
                switch (scalar(value, key).toLowerCase(Locale.ROOT)) {
                  case "true", "yes", "on" -> true;
                  case "false", "no", "off" -> false;
                  default -> throw refusal(value, key + " must be true or false");
                });
  }

  <E extends Enum<E>> Optional<E> choice(String key, E[] choices) {
    List<String> words = Stream.of(choices).map(c -> c.name().toLowerCase(Locale.ROOT)).toList();
    return parsed(
        key,
        word -> Optional.of(words.indexOf(word)).filter(i -> i >= 0).map(i -> choices[i]),
        String.join(", ", words));
  }

  /** What {@code parser} makes of the value in lower case, which must be one of {@code choices}. */
  <T> Optional<T> parsed(String key, Function<String, Optional<T>> parser, String choices) {
    return Optional.ofNullable(values.get(key))
        .map(
            value ->
                parser
                    .apply(scalar(value, key).toLowerCase(Locale.ROOT))
                    .orElseThrow(() -> refusal(value, "'" + key + "' must be one of " + choices)));
  }

  /** The sections of a list that must have at least one. */
  List<YamlSection> sections(String key, List<String> keys) {
    if (!(values.get(key) instanceof SequenceNode list) || list.getValue().isEmpty()) {
      throw refusal(values.getOrDefault(key, node), "expected a list under '" + key + ":'");
    }
    return list.getValue().stream().map(item -> new YamlSection(file, item, keys)).toList();
  }

  BadInputException refusal(String reason) {
    return refusal(node, reason);
  }

  private BadInputException refusal(Node at, String reason) {
    return new BadInputException(where(at) + ": " + reason);
  }

  private String where(Node at) {
    return file + ":" + (at.getStartMark().getLine() + 1);
  }

  private String scalar(Node value, String what) {
    if (value instanceof ScalarNode scalar && !scalar.getValue().isBlank()) {
      return scalar.getValue();
    }
    throw refusal(value, what + " needs a single value");
  }

  /** A number without an exponent or trailing zeros. */
  static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
