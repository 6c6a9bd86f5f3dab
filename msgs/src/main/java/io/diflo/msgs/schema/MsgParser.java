package io.diflo.msgs.schema;

import io.diflo.msgs.error.BadInputException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the fields and constants of one .msg file. */
final class MsgParser {
  private static final Pattern DECLARATION =
      Pattern.compile(
          """
          (?<type>[\\w/]++) (?:<=(?<stringBound>[1-9]\\d{0,8}))?
          (?<brackets>\\[ (?:(?<length>[1-9]\\d{0,8}) | <=(?<sequenceBound>[1-9]\\d{0,8}))? \\])?
          \\s++ (?<name>[A-Za-z]\\w*+)
          (?:\\s*+=\\s*+(?<constant>.*+) | \\s++(?<default>.++))?
          """,
          Pattern.COMMENTS);

  private final String packagePrefix;
  private final Function<String, MessageType> nestedTypes;
  private final Map<String, Field> fields = new LinkedHashMap<>();
  private final Map<String, Value> constants = new HashMap<>();

  private MsgParser(String name, Function<String, MessageType> nestedTypes) {
    this.packagePrefix = name.substring(0, name.indexOf('/') + 1);
    this.nestedTypes = nestedTypes;
  }

  static MessageType parse(String name, String text, Function<String, MessageType> nestedTypes) {
    MsgParser parser = new MsgParser(name, nestedTypes);
    // As in rosidl, a comment starts at the first '#', even between quotes.
    for (String line : text.lines().map(raw -> raw.split("#", 2)[0].strip()).toList()) {
      try {
        parser.declare(line);
      } catch (IllegalArgumentException e) {
        throw new BadInputException(name + ": cannot read '" + line + "': " + e.getMessage(), e);
      }
    }
    return new MessageType(
        name, text.strip() + "\n", List.copyOf(parser.fields.values()), parser.constants);
  }

  private void declare(String line) {
    if (line.isEmpty()) {
      return;
    }
    Matcher parts = DECLARATION.matcher(line);
    if (!parts.matches()) {
      throw new IllegalArgumentException("expected a type and a name");
    }
    ElementType element = element(parts.group("type"));
    String constant = parts.group("constant");
    if (constant != null) {
      constants.put(parts.group("name"), Literals.parse(element, Shape.SCALAR, constant));
    } else if (fields.put(parts.group("name"), field(element, parts)) != null) {
      throw new IllegalArgumentException("another field has that name");
    }
  }

  private ElementType element(String type) {
    Optional<Primitive> primitive = Primitive.named(type);
    return primitive.isPresent()
        ? primitive.get()
        : nestedTypes.apply(Definitions.fullName(type.contains("/") ? type : packagePrefix + type));
  }

  private static Field field(ElementType element, Matcher parts) {
    Shape shape = shape(parts);
    Field field =
        new Field(
            parts.group("name"),
            element,
            shape,
            count(parts.group("length"), shape == Shape.SCALAR ? 1 : 0),
            count(parts.group("sequenceBound"), Field.UNBOUNDED),
            count(parts.group("stringBound"), Field.UNBOUNDED),
            Optional.ofNullable(parts.group("default"))
                .map(literal -> Literals.parse(element, shape, literal)));
    if (!field.defaultValue().map(field::admits).orElse(true)) {
      throw new IllegalArgumentException("the default does not fit");
    }
    return field;
  }

  private static Shape shape(Matcher parts) {
    if (parts.group("brackets") == null) {
      return Shape.SCALAR;
    }
    return parts.group("length") == null ? Shape.SEQUENCE : Shape.ARRAY;
  }

  private static int count(@Nullable String digits, int otherwise) {
    return digits == null ? otherwise : Integer.parseInt(digits);
  }
}
