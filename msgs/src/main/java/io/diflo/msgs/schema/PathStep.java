package io.diflo.msgs.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One field along a path, and the key in brackets that picks one of its elements. */
final class PathStep {
  static final int ABSENT = -1;

  /** A row leaves out its empty cells, so a position in it says nothing about the column. */
  private static final String NEVER_INDEXED = "diflo_msgs/msg/Row";

  private final Field field;
  private final int position;
  private final int namesPosition;
  private final @Nullable String key;
  private final int index;
  private final boolean byFrame;

  /** Where the key last stood among the names. It is checked at each use, so threads may race. */
  private int lastNamed;

  PathStep(MessageType owner, int position, @Nullable String key) {
    this.field = owner.fields().get(position);
    this.position = position;
    this.namesPosition = owner.indexOfNames();
    this.key = key;
    if (key == null) {
      this.index = 0;
    } else {
      boolean indexed = isIndex(key) && !(field.isNumeric() && owner.name().equals(NEVER_INDEXED));
      this.index = indexed ? Integer.parseInt(key) : ABSENT;
    }
    this.byFrame =
        index == ABSENT
            && field.element() instanceof MessageType nested
            && nested.indexOfChildFrame() >= 0;
  }

  Field field() {
    return field;
  }

  int position() {
    return position;
  }

  /** Whether this step stops at a whole array rather than at one element. */
  boolean isWholeArray() {
    return key == null && field.shape() != Shape.SCALAR;
  }

  /** Whether any message of the type could have the element. */
  boolean isReachable() {
    boolean withinArray = field.shape() == Shape.SEQUENCE || index < field.length();
    return namesPosition >= 0 || byFrame || (index != ABSENT && withinArray);
  }

  Value valueIn(Message holder) {
    return holder.values().get(position);
  }

  /** Where the element is in this message, or {@link #ABSENT}. */
  int indexIn(Message holder) {
    if (field.shape() == Shape.SCALAR) {
      return 0;
    }
    int size = valueIn(holder).size();
    if (size == 0) {
      return ABSENT;
    }
    if (byFrame) {
      List<Message> elements = ((Value.Messages) valueIn(holder)).elements();
      return elements.stream().map(Message::frame).toList().indexOf(key);
    }
    if (key != null && namesPosition >= 0 && position != namesPosition) {
      List<String> names = ((Value.Texts) holder.values().get(namesPosition)).elements();
      int named = find(key, names);
      // Where joints are called "1" and "2", an absent "0" must not fall back to the first of them.
      if (named >= 0 || index == ABSENT || names.stream().anyMatch(PathStep::isIndex)) {
        if (size != names.size()) {
          throw new MalformedMessageException(
              "%s has %d names but %d values in %s"
                  .formatted(holder.type(), names.size(), size, field.name()));
        }
        return named;
      }
    }
    return index < size ? index : ABSENT;
  }

  /** Names seldom move, and a search for each of them would be quadratic in a row's width. */
  private int find(String name, List<String> names) {
    int hint = lastNamed;
    if (hint >= 0 && hint < names.size() && names.get(hint).equals(name)) {
      return hint;
    }
    int found = names.indexOf(name);
    lastNamed = found;
    return found;
  }

  private static boolean isIndex(String key) {
    return !key.isEmpty() && key.length() <= 9 && key.chars().allMatch(c -> c >= '0' && c <= '9');
  }
}
