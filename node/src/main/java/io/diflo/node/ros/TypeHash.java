package io.diflo.node.ros;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.diflo.msgs.schema.Field;
import io.diflo.msgs.schema.MessageType;
import io.diflo.msgs.schema.Primitive;
import io.diflo.msgs.schema.Shape;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The RIHS01 hash that ROS 2 expects beside every endpoint from Iron on: the SHA-256 of the type's
 * description in JSON. The JSON must be rosidl's to the last space, so it is spelled out here.
 */
public final class TypeHash {
  private static final String DESCRIPTION =
      "{\"type_description\": %s, \"referenced_type_descriptions\": [%s]}";
  private static final String TYPE = "{\"type_name\": \"%s\", \"fields\": [%s]}";
  private static final String FIELD =
      "{\"name\": \"%s\", \"type\": {\"type_id\": %s, \"capacity\": %s, \"string_capacity\": %s,"
          + " \"nested_type_name\": \"%s\"}}";

  // The ids of type_description_interfaces/FieldType are an element's id plus one of these.
  private static final int ARRAY = 48;
  private static final int BOUNDED_SEQUENCE = 96;
  private static final int UNBOUNDED_SEQUENCE = 144;

  private static final int NESTED_TYPE_ID = 1;
  private static final int UINT8_ID = 3;

  private static final String PLACEHOLDER_FIELD =
      FIELD.formatted("structure_needs_at_least_one_member", UINT8_ID, 0, 0, "");

  private TypeHash() {}

  public static String of(MessageType type) {
    SortedMap<String, MessageType> nested = new TreeMap<>();
    collectNested(type, nested);
    String referenced = nested.values().stream().map(TypeHash::describe).collect(joining(", "));
    return "RIHS01_" + sha256(DESCRIPTION.formatted(describe(type), referenced));
  }

  private static void collectNested(MessageType type, SortedMap<String, MessageType> byName) {
    for (Field field : type.fields()) {
      if (field.element() instanceof MessageType nested
          && byName.put(nested.name(), nested) == null) {
        collectNested(nested, byName);
      }
    }
  }

  private static String describe(MessageType type) {
    String fields = type.fields().stream().map(TypeHash::describe).collect(joining(", "));
    return TYPE.formatted(type.name(), fields.isEmpty() ? PLACEHOLDER_FIELD : fields);
  }

  private static String describe(Field field) {
    return FIELD.formatted(
        field.name(),
        elementId(field) + shapeId(field),
        field.shape() == Shape.ARRAY ? field.length() : field.sequenceBound(),
        field.stringBound(),
        field.element() instanceof MessageType nested ? nested.name() : "");
  }

  private static int elementId(Field field) {
    if (!(field.element() instanceof Primitive primitive)) {
      return NESTED_TYPE_ID;
    }
    boolean bounded = field.stringBound() != Field.UNBOUNDED;
    return switch (primitive) {
      case INT8 -> 2;
      case UINT8, CHAR -> UINT8_ID; // The char of a .msg file becomes a uint8 in IDL.
      case INT16 -> 4;
      case UINT16 -> 5;
      case INT32 -> 6;
      case UINT32 -> 7;
      case INT64 -> 8;
      case UINT64 -> 9;
      case FLOAT32 -> 10;
      case FLOAT64 -> 11;
      case BOOL -> 15;
      case BYTE -> 16;
      case STRING -> bounded ? 21 : 17;
      case WSTRING -> bounded ? 22 : 18;
    };
  }

  private static int shapeId(Field field) {
    return switch (field.shape()) {
      case SCALAR -> 0;
      case ARRAY -> ARRAY;
      case SEQUENCE ->
          field.sequenceBound() == Field.UNBOUNDED ? UNBOUNDED_SEQUENCE : BOUNDED_SEQUENCE;
    };
  }

  private static String sha256(String text) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return HexFormat.of().formatHex(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java platform has SHA-256", e);
    }
  }
}
