package io.diflo.msgs.schema;

import io.diflo.msgs.error.BadInputException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites as .msg text the part of OMG IDL that ROS 2 uses: modules, structs, typedefs, arrays,
 * sequences and strings. Constants and annotations never reach the wire, and are skipped.
 */
final class IdlParser {
  private static final Pattern TOKEN =
      Pattern.compile(
          """
          \\s++ | //.*+ | /\\*(?:[^*]++|\\*(?!/))*+(?:\\*/)? | \\#.*+ | ^={3,}+ | ^IDL:.*+
          | (?<token> "(?:[^"\\\\]++|\\\\.)*+"? | [\\w:]++ | \\S )
          """,
          Pattern.COMMENTS | Pattern.MULTILINE);

  private static final Map<String, String> PRIMITIVES =
      Map.of(
          "boolean", "bool",
          "octet", "byte",
          "short", "int16",
          "long", "int32",
          "float", "float32",
          "double", "float64",
          "wchar", "uint16");

  /** IDL has no empty structs, so ROS gives them this. */
  private static final String PLACEHOLDER = "structure_needs_at_least_one_member";

  private static final int MAX_NAME_CHARACTERS = 255;

  private final String typeName;
  private final Deque<String> tokens = new ArrayDeque<>();
  private final Deque<String> modules = new ArrayDeque<>();
  private final Map<String, String> aliases = new HashMap<>();
  private final Map<String, String> structs = new HashMap<>();
  private long charactersWritten;

  private IdlParser(String typeName, String idl) {
    this.typeName = typeName;
    for (Matcher matcher = TOKEN.matcher(idl); matcher.find(); ) {
      if (matcher.group("token") != null) {
        tokens.add(matcher.group("token"));
      }
    }
  }

  /** The .msg text of each struct, by full name. {@code typeName} is for messages. */
  static Map<String, String> structs(String typeName, String idl) {
    Definitions.checkLength(typeName, idl);
    IdlParser parser = new IdlParser(typeName, idl);
    while (!parser.tokens.isEmpty()) {
      parser.declaration();
    }
    return parser.structs;
  }

  private void declaration() {
    skipAnnotations();
    String keyword = next();
    switch (keyword) {
      case "module" -> {
        modules.addLast(next());
        expect("{");
        if (modules.size() > Definitions.MAX_NESTING) {
          throw fault("modules nest more than " + Definitions.MAX_NESTING + " deep");
        }
      }
      case "}" -> {
        modules.pollLast();
        expect(";");
      }
      case "struct" -> struct(scoped(next()));
      case "typedef" -> {
        String type = type();
        aliases.put(scoped(next()), withLength(type));
        expect(";");
      }
      case "const" -> skipPast(";");
      default -> throw fault("ROS 2 has no '" + keyword + "'");
    }
  }

  private void struct(String name) {
    expect("{");
    StringBuilder text = new StringBuilder();
    while (!take("}")) {
      skipAnnotations();
      String type = type();
      do {
        String field = next();
        String line = withLength(type) + " " + field + "\n";
        charactersWritten += line.length();
        if (charactersWritten > MessageType.MAX_DEFINITION_CHARACTERS) {
          throw fault("it declares too many fields");
        }
        text.append(field.equals(PLACEHOLDER) ? "" : line);
      } while (take(","));
      expect(";");
    }
    expect(";");
    structs.putIfAbsent(name, text.toString());
  }

  /** A type as a .msg file spells it. */
  private String type() {
    if (!take("sequence")) {
      return element();
    }
    expect("<");
    String element = element();
    String bound = take(",") ? "<=" + next() : "";
    expect(">");
    return element + "[" + bound + "]";
  }

  private String element() {
    String sign = take("unsigned") ? "u" : "";
    String word = next();
    if (word.equals("long") && take("long")) {
      return sign + "int64";
    }
    if (word.endsWith("string") && take("<")) {
      String bound = next();
      expect(">");
      return word + "<=" + bound;
    }
    String primitive = PRIMITIVES.getOrDefault(word, word);
    if (Primitive.named(primitive).isPresent()) {
      return sign + primitive;
    }
    String name =
        word.contains("::") ? word.replaceFirst("^::", "").replace("::", "/") : scoped(word);
    return aliases.getOrDefault(name, name);
  }

  /** IDL puts an array's length after its name. */
  private String withLength(String type) {
    if (!take("[")) {
      return type;
    }
    if (type.endsWith("]")) {
      throw fault("ROS 2 has no arrays of arrays");
    }
    String length = next();
    expect("]");
    return type + "[" + length + "]";
  }

  private void skipAnnotations() {
    while (take("@")) {
      next();
      if (take("(")) {
        skipPast(")");
      }
    }
  }

  private String scoped(String name) {
    return String.join("/", modules) + "/" + name;
  }

  private void skipPast(String token) {
    while (!take(token)) {
      tokens.poll();
      requireMore();
    }
  }

  private void expect(String token) {
    if (!take(token)) {
      throw fault("expected '" + token + "' before '" + next() + "'");
    }
  }

  private boolean take(String token) {
    boolean there = token.equals(tokens.peek());
    if (there) {
      tokens.remove();
    }
    return there;
  }

  private String next() {
    requireMore();
    if (tokens.element().length() > MAX_NAME_CHARACTERS) {
      throw fault("a name is longer than " + MAX_NAME_CHARACTERS + " characters");
    }
    return tokens.remove();
  }

  private void requireMore() {
    if (tokens.isEmpty()) {
      throw fault("it ends too early");
    }
  }

  private BadInputException fault(String reason) {
    return new BadInputException("cannot read the IDL of " + typeName + ": " + reason);
  }
}
