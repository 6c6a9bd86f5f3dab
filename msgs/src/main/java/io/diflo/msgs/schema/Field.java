package io.diflo.msgs.schema;

import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * One line of a .msg file, such as {@code string<=8[<=3] labels ["a", "b"]}.
 *
 * @param length the number of elements of an array; 1 for a scalar and 0 for a sequence
 * @param sequenceBound the most elements that a sequence may hold, or {@link #UNBOUNDED}
 * @param stringBound the most characters that each string may hold, or {@link #UNBOUNDED}
 * @param defaultValue the default, where the line states one
 */
public record Field(
    String name,
    ElementType element,
    Shape shape,
    int length,
    int sequenceBound,
    int stringBound,
    Optional<Value> defaultValue) {
  public static final int UNBOUNDED = 0;

  /** Whether the elements are numbers. Booleans count, as 0 and 1. */
  public boolean isNumeric() {
    return element instanceof Primitive primitive && !primitive.isText();
  }

  /** Whether the value has this field's element type and keeps within its bounds. */
  boolean admits(Value value) {
    int size = value.size();
    if (shape == Shape.SEQUENCE ? exceeds(size, sequenceBound) : size != length) {
      return false;
    }
    if (value instanceof Value.Texts texts) {
      return element instanceof Primitive primitive
          && primitive.isText()
          && (stringBound == UNBOUNDED
              || texts.elements().stream().allMatch(text -> text.length() <= stringBound));
    }
    if (value instanceof Value.Messages messages) {
      return element instanceof MessageType && areAllOfThisType(messages.elements());
    }
    return ((Numbers) value).type() == element;
  }

  /** The stated default, or else zeros, empty strings and empty sequences. */
  Value initialValue() {
    if (defaultValue.isPresent()) {
      return defaultValue.get();
    }
    if (element instanceof Primitive primitive) {
      return primitive.isText()
          ? new Value.Texts(Collections.nCopies(length, ""))
          : Numbers.zeros(primitive, length);
    }
    return new Value.Messages(Collections.nCopies(length, ((MessageType) element).defaults()));
  }

  private boolean areAllOfThisType(List<Message> messages) {
    for (Message message : messages) {
      if (!message.type().equals(element)) {
        return false;
      }
    }
    return true;
  }

  private static boolean exceeds(int size, int bound) {
    return bound != UNBOUNDED && size > bound;
  }

  /** The declaration, less its default. */
  @Override
  public String toString() {
    String type = element instanceof Primitive primitive ? primitive.keyword() : element.toString();
    String brackets =
        switch (shape) {
          case SCALAR -> "";
          case ARRAY -> "[" + length + "]";
          case SEQUENCE -> "[" + atMost(sequenceBound) + "]";
        };
    return type + atMost(stringBound) + brackets + " " + name;
  }

  private static String atMost(int bound) {
    return bound == UNBOUNDED ? "" : "<=" + bound;
  }
}
