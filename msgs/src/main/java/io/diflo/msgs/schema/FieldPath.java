package io.diflo.msgs.schema;

import io.diflo.msgs.error.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
 *
 * <p>A quaternion also has a {@code roll}, a {@code pitch} and a {@code yaw}, which are computed.
 */
public final class FieldPath {
  private static final Pattern SYNTAX =
      Pattern.compile("\\w++(?:\\.\\w++)*+(?:\\[.*\\](?:\\.\\w++)*+)?", Pattern.DOTALL);

  /** A covariance has 36. */
  public static final int MAX_LISTED_ELEMENTS = 64;

  private final String text;
  private final Optional<EulerAngle> angle;

  /**
   * The latest resolution. Threads may race on it: a ResolvedPath is immutable, and can be made
   * again.
   */
  private @Nullable ResolvedPath cached;

  private FieldPath(String text) {
    this.text = text;
    this.angle = EulerAngle.atEndOf(text);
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
   * The numbers in a message, less those of its headers.
   *
   * @param numbers keyed by name where they can be
   * @param longArrays the paths of arrays without names that have more than {@link
   *     #MAX_LISTED_ELEMENTS}, such as images. Their elements are not among the numbers.
   */
  public record Listing(List<FieldPath> numbers, List<String> longArrays) {}

  public static Listing numbersIn(Message message) {
    Listing found = new Listing(new ArrayList<>(), new ArrayList<>());
    collect(message, "", found);
    return new Listing(List.copyOf(found.numbers), List.copyOf(found.longArrays));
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
    if (angle.isPresent() && holder.type().name().equals(EulerAngle.QUATERNION)) {
      return OptionalDouble.of(angle.get().of(holder));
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

  /** Whether this leads to one string, which {@link #readText} reads, and not to a number. */
  public boolean isText(MessageType type) {
    PathStep last = resolve(type).last();
    return !last.isWholeArray()
        && last.field().element() instanceof Primitive primitive
        && primitive.isText();
  }

  /** Whether this leads to one boolean or integer. */
  public boolean isWholeNumber(MessageType type) {
    PathStep last = resolve(type).last();
    return !last.isWholeArray()
        && last.field().element() instanceof Primitive primitive
        && !primitive.isText()
        && !primitive.isFloatingPoint();
  }

  /** The string, where {@link #isText}. Empty when this message does not carry it. */
  public Optional<String> readText(Message message) {
    ResolvedPath route = resolve(message.type());
    Message holder = route.holderIn(message);
    int index = holder == null ? PathStep.ABSENT : route.last().indexIn(holder);
    return holder == null || index == PathStep.ABSENT
        ? Optional.empty()
        : Optional.of(((Value.Texts) route.last().valueIn(holder)).elements().get(index));
  }

  private ResolvedPath routeIn(MessageType type) {
    ResolvedPath route = cached;
    if (route == null || !route.root().equals(type)) {
      route = resolve(type);
      requireNumber(route);
      cached = route;
    }
    return route;
  }

  /** An angle is resolved as its quaternion's {@code w}, which has the same holder. */
  private ResolvedPath resolve(MessageType type) {
    if (angle.isPresent()) {
      String parent = text.substring(0, text.lastIndexOf('.'));
      if (ResolvedPath.resolve(type, parent).last().field().element() instanceof MessageType holder
          && holder.name().equals(EulerAngle.QUATERNION)) {
        return ResolvedPath.resolve(type, parent + ".w");
      }
    }
    return ResolvedPath.resolve(type, text);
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

  private static void collect(Message message, String prefix, Listing found) {
    List<Field> fields = message.type().fields();
    for (int position = 0; position < fields.size(); position++) {
      Field field = fields.get(position);
      Value value = message.values().get(position);
      if (isTooLong(message, value)) {
        found.longArrays.add(prefix + field.name());
      } else if (value instanceof Numbers) {
        List<String> names = namesFor(message, value);
        for (int i = 0; i < value.size(); i++) {
          String key = names.isEmpty() ? Integer.toString(i) : names.get(i);
          found.numbers.add(new FieldPath(prefix + element(field, key)));
        }
      } else if (value instanceof Value.Messages nested && !Message.isHeader(field)) {
        for (int i = 0; i < nested.size(); i++) {
          String path = prefix + element(field, Integer.toString(i)) + ".";
          collect(nested.elements().get(i), path, found);
        }
      }
    }
  }

  private static boolean isTooLong(Message holder, Value array) {
    return array.size() > MAX_LISTED_ELEMENTS
        && (array instanceof Value.Messages
            || (array instanceof Numbers && namesFor(holder, array).isEmpty()));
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
