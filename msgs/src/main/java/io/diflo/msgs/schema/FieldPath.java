package io.diflo.msgs.schema;

import io.diflo.msgs.error.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The path to one number in a message: {@code twist.twist.linear.x}, {@code data[3]}, {@code
 * transforms[base_link].transform.translation.x} or {@code position[left_wheel]}.
 *
 * <p>A transform is picked by its {@code child_frame_id}. The last form looks the key up in the
 * sibling {@code string[] name}, as in a JointState. That key is any text, and one that equals a
 * name wins over an index.
 */
public final class FieldPath {
  private static final Pattern SYNTAX =
      Pattern.compile("\\w++(?:\\.\\w++)*+(?:\\[.*\\](?:\\.\\w++)*+)?", Pattern.DOTALL);

  /** A covariance has 36. */
  public static final int MAX_LISTED_ELEMENTS = 64;

  private final String text;

  /**
   * The latest resolution. Threads may race on it: a ResolvedPath is immutable, and can be made
   * again.
   */
  private @Nullable ResolvedPath cached;

  private FieldPath(String text) {
    this.text = text;
  }

  /** Throws {@link BadInputException} if no type could have this path. */
  public static FieldPath parse(String text) {
    if (!SYNTAX.matcher(text).matches()) {
      throw new BadInputException(
          "'" + text + "' is not a field path such as linear.x, data[3] or position[left_wheel]");
    }
    return new FieldPath(text);
  }

  public static FieldPath keyed(String array, String key) {
    return parse(array + "[" + key + "]");
  }

  /**
   * Every number in this message, keyed by name where it can be. Headers are left out, and so are
   * arrays of more than {@link #MAX_LISTED_ELEMENTS} without names, such as images.
   */
  public static List<FieldPath> numbersIn(Message message) {
    List<FieldPath> paths = new ArrayList<>();
    collect(message, "", paths);
    return List.copyOf(paths);
  }

  /**
   * The number, which may be NaN. Empty when this message does not carry it: the joint is absent,
   * or the array is too short.
   *
   * @throws MalformedMessageException if a keyed array is neither empty nor as long as its names
   */
  public OptionalDouble read(Message message) {
    ResolvedPath route = routeIn(message.type());
    Message holder = route.holderIn(message);
    if (holder == null) {
      return OptionalDouble.empty();
    }
    PathStep last = route.last();
    int index = last.indexIn(holder);
    return index == PathStep.ABSENT
        ? OptionalDouble.empty()
        : OptionalDouble.of(((Numbers) last.valueIn(holder)).number(index));
  }

  /** Throws {@link BadInputException}, with a suggestion, unless this can lead to a number. */
  public void check(MessageType type) {
    routeIn(type);
  }

  private ResolvedPath routeIn(MessageType type) {
    ResolvedPath route = cached;
    if (route == null || !route.root().equals(type)) {
      route = ResolvedPath.resolve(type, text);
      requireNumber(route);
      cached = route;
    }
    return route;
  }

  private void requireNumber(ResolvedPath route) {
    for (PathStep step : route.steps()) {
      if (!step.isReachable()) {
        throw ResolvedPath.error(route.root(), text, step.field() + " has no such index");
      }
    }
    Field field = route.last().field();
    if (route.last().isWholeArray()) {
      throw ResolvedPath.error(route.root(), text, "choose one element, such as " + text + "[0]");
    }
    if (field.element() instanceof MessageType nested) {
      List<String> names = nested.fields().stream().map(Field::name).toList();
      throw ResolvedPath.error(
          route.root(), text, "choose one of its fields: " + String.join(", ", names));
    }
    if (!field.isNumeric()) {
      throw ResolvedPath.error(route.root(), text, "it is text, not a number");
    }
  }

  private static void collect(Message message, String prefix, List<FieldPath> paths) {
    List<Field> fields = message.type().fields();
    for (int position = 0; position < fields.size(); position++) {
      Field field = fields.get(position);
      Value value = message.values().get(position);
      if (value instanceof Numbers) {
        List<String> names = namesFor(message, value);
        int count = names.isEmpty() ? listed(value) : names.size();
        for (int i = 0; i < count; i++) {
          String key = names.isEmpty() ? Integer.toString(i) : names.get(i);
          paths.add(new FieldPath(prefix + element(field, key)));
        }
      } else if (value instanceof Value.Messages nested && !Message.isHeader(field)) {
        for (int i = 0; i < listed(nested); i++) {
          String path = prefix + element(field, Integer.toString(i)) + ".";
          collect(nested.elements().get(i), path, paths);
        }
      }
    }
  }

  private static int listed(Value array) {
    return array.size() > MAX_LISTED_ELEMENTS ? 0 : array.size();
  }

  /** One distinct name for each element, or none. */
  private static List<String> namesFor(Message holder, Value array) {
    int position = holder.type().indexOfNames();
    if (position < 0) {
      return List.of();
    }
    List<String> names = ((Value.Texts) holder.values().get(position)).elements();
    boolean oneEach = names.size() == array.size() && Set.copyOf(names).size() == names.size();
    return oneEach ? names : List.of();
  }

  private static String element(Field field, String key) {
    return field.shape() == Shape.SCALAR ? field.name() : field.name() + "[" + key + "]";
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof FieldPath that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
