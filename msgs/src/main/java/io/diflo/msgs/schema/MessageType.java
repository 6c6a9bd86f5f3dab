package io.diflo.msgs.schema;

import static java.util.stream.Collectors.joining;

import io.diflo.msgs.error.BadInputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A ROS 2 message type, with the types that it nests resolved. Two are equal when their names and
 * fields agree all the way down. Comments, constants and defaults never reach the wire and differ
 * between ROS releases, so they do not count.
 */
public final class MessageType implements ElementType {
  /** For a type with all that it nests, comments included. The longest in use have some 50,000. */
  public static final int MAX_DEFINITION_CHARACTERS = 1 << 20;

  static final String HEADER_NAME = "std_msgs/msg/Header";

  private final String name;
  private final String text;
  private final List<Field> fields;
  private final Map<String, Value> constants;
  private final List<MessageType> dependencies;

  /** Interned, since every message's type is compared with equal ones from other sources. */
  private final String layout;

  private final int depth;
  private final Optional<PackedLayout> packing;
  private final Map<String, ResolvedPath> paths = new ConcurrentHashMap<>();

  /** Made when first needed, since an array may be huge. Two threads may both make it. */
  private volatile @Nullable Message defaults;

  MessageType(String name, String text, List<Field> fields, Map<String, Value> constants) {
    this.name = name;
    this.text = text;
    this.fields = List.copyOf(fields);
    this.constants = Map.copyOf(constants);
    this.dependencies = dependenciesOf(fields);
    this.depth = 1 + dependencies.stream().mapToInt(MessageType::depth).max().orElse(0);
    this.layout =
        Stream.concat(Stream.of(this), dependencies.stream())
            .map(type -> type.name + type.fields)
            .collect(joining("\n"))
            .intern();
    this.packing = PackedLayout.of(fields);
  }

  /**
   * Parses a .msg file, or the concatenation of them that {@link #definition()} gives. Types that
   * the text uses but lacks come from the {@link BuiltInTypes}.
   *
   * @param name {@code pkg/msg/T} or {@code pkg/T}
   * @throws BadInputException if the text is not a complete, finite definition
   */
  public static MessageType parse(String name, String definition) {
    return InstalledTypes.NONE.parse(name, definition);
  }

  /** Such as {@code sensor_msgs/msg/Imu}. */
  public String name() {
    return name;
  }

  public List<Field> fields() {
    return fields;
  }

  /** Whether it starts with a {@code std_msgs/Header}, and so has a stamp. */
  public boolean hasHeader() {
    return !fields.isEmpty() && Message.isHeader(fields.get(0));
  }

  /** Whether it has a {@code string[] name} that labels its other arrays, as a JointState does. */
  public boolean hasNames() {
    return indexOfNames() >= 0;
  }

  /** Present if the type is nothing but numbers of one width. */
  Optional<PackedLayout> packing() {
    return packing;
  }

  /** The value of an integer constant, such as {@code WARN}. */
  public long constant(String constantName) {
    if (constants.get(constantName) instanceof Numbers numbers) {
      return numbers.integer(0);
    }
    throw new IllegalArgumentException(name + " has no integer constant " + constantName);
  }

  /** This type's text and then that of each type it nests, as rosbag2 stores it ("ros2msg"). */
  public String definition() {
    return text
        + dependencies.stream()
            .map(type -> Definitions.heading(type.name) + type.text)
            .collect(joining());
  }

  /** The message in which no field has been set. */
  Message defaults() {
    Message known = defaults;
    if (known == null) {
      known = new Message(this, fields.stream().map(Field::initialValue).toList());
      defaults = known;
    }
    return known;
  }

  /** Remembers the paths without a key, of which a type has only so many. */
  ResolvedPath resolve(String path) {
    ResolvedPath resolved = paths.get(path);
    if (resolved == null) {
      resolved = ResolvedPath.resolve(this, path);
      if (path.indexOf('[') < 0) {
        paths.put(path, resolved);
      }
    }
    return resolved;
  }

  /** The field's position, or -1. */
  int indexOf(String fieldName) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).name().equals(fieldName)) {
        return i;
      }
    }
    return -1;
  }

  /** The position of the {@code string[] name} that labels this type's other arrays, or -1. */
  int indexOfNames() {
    int index = indexOf("name");
    boolean labels =
        index >= 0
            && fields.get(index).element() == Primitive.STRING
            && fields.get(index).shape() != Shape.SCALAR;
    return labels ? index : -1;
  }

  /** The position of the {@code string child_frame_id} of a transform or an odometry, or -1. */
  int indexOfChildFrame() {
    int index = indexOf("child_frame_id");
    boolean names =
        index >= 0
            && fields.get(index).element() == Primitive.STRING
            && fields.get(index).shape() == Shape.SCALAR;
    return names ? index : -1;
  }

  int depth() {
    return depth;
  }

  private static List<MessageType> dependenciesOf(List<Field> fields) {
    Map<String, MessageType> found = new LinkedHashMap<>();
    for (Field field : fields) {
      if (field.element() instanceof MessageType nested
          && found.putIfAbsent(nested.name, nested) == null) {
        nested.dependencies.forEach(type -> found.putIfAbsent(type.name, type));
      }
    }
    return List.copyOf(found.values());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof MessageType that && layout.equals(that.layout);
  }

  @Override
  public int hashCode() {
    return layout.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
