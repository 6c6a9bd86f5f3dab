package io.diflo.msgs.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.StringJoiner;

/**
 * An immutable message of a type known only at run time. Fields are reached by dotted path, with an
 * index or a name in brackets for one element of an array.
 *
 * <pre>{@code
 * Message twist = Message.builder(BuiltInTypes.get("geometry_msgs/Twist")).set("linear.x", 0.5).build();
 * twist.number("linear.x"); // 0.5
 * }</pre>
 *
 * <p>These accessors are for paths that the program knows to be there. {@link FieldPath} is for
 * those that a user chose.
 *
 * @param values one for each of the type's fields, in order
 */
public record Message(MessageType type, List<Value> values) {
  private static final long NANOS_PER_SECOND = 1_000_000_000L;
  private static final MessageType HEADER = BuiltInTypes.get("std_msgs/Header");

  /** Throws {@link IllegalArgumentException} unless each value fits its field. */
  public Message {
    if (!(values instanceof CheckedValues checked && checked.type.equals(type))) {
      values = List.copyOf(values);
      check(type, values);
    }
  }

  private static void check(MessageType type, List<Value> values) {
    List<Field> fields = type.fields();
    if (values.size() != fields.size()) {
      throw new IllegalArgumentException(type + " has " + fields.size() + " fields");
    }
    for (int i = 0; i < fields.size(); i++) {
      requireFit(fields.get(i), values.get(i));
    }
  }

  private static void requireFit(Field field, Value value) {
    if (!field.admits(value)) {
      throw new IllegalArgumentException("the value does not fit " + field);
    }
  }

  /** Starts from the type's defaults. */
  public static Builder builder(MessageType type) {
    return new Builder(type.defaults());
  }

  public double number(String path) {
    Element<Numbers> element = element(path, Numbers.class);
    return element.value().number(element.index());
  }

  public long integer(String path) {
    Element<Numbers> element = element(path, Numbers.class);
    return element.value().integer(element.index());
  }

  public boolean bool(String path) {
    return integer(path) != 0;
  }

  public String text(String path) {
    Element<Value.Texts> element = element(path, Value.Texts.class);
    return element.value().elements().get(element.index());
  }

  public Message message(String path) {
    Element<Value.Messages> element = element(path, Value.Messages.class);
    return element.value().elements().get(element.index());
  }

  public double[] numbers(String path) {
    return array(path, Numbers.class).toArray();
  }

  public List<String> texts(String path) {
    return array(path, Value.Texts.class).elements();
  }

  public List<Message> messages(String path) {
    return array(path, Value.Messages.class).elements();
  }

  /** The header's stamp, zero included, when the type starts with a {@code std_msgs/Header}. */
  public OptionalLong stampNanos() {
    if (!type.hasHeader()) {
      return OptionalLong.empty();
    }
    List<Value> stamp = firstNested().firstNested().values;
    long seconds = ((Numbers) stamp.get(0)).integer(0);
    return OptionalLong.of(seconds * NANOS_PER_SECOND + ((Numbers) stamp.get(1)).integer(0));
  }

  /**
   * The frame, which tells two publishers on one topic apart: its {@code child_frame_id}, or else
   * its header's {@code frame_id}, or else nothing.
   */
  public String frame() {
    int child = type.indexOfChildFrame();
    if (child >= 0) {
      return ((Value.Texts) values.get(child)).elements().get(0);
    }
    return type.hasHeader() ? ((Value.Texts) firstNested().values.get(1)).elements().get(0) : "";
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (int i = 0; i < values.size(); i++) {
      text.add(type.fields().get(i).name() + "=" + values.get(i));
    }
    return text.toString();
  }

  static boolean isHeader(Field field) {
    return field.shape() == Shape.SCALAR && field.element().equals(HEADER);
  }

  private Value[] copyOfValues() {
    Value[] copy = new Value[values.size()];
    for (int i = 0; i < copy.length; i++) {
      copy[i] = values.get(i);
    }
    return copy;
  }

  private Message firstNested() {
    return ((Value.Messages) values.get(0)).elements().get(0);
  }

  private record Element<V extends Value>(V value, int index) {}

  private <V extends Value> Element<V> element(String path, Class<V> kind) {
    ResolvedPath route = type.resolve(path);
    Message holder = route.holderIn(this);
    PathStep last = route.last();
    if (holder == null || last.isWholeArray() || last.indexIn(holder) == PathStep.ABSENT) {
      throw new IllegalArgumentException("this " + type + " has no single element at " + path);
    }
    return new Element<>(as(kind, last.valueIn(holder), path), last.indexIn(holder));
  }

  private <V extends Value> V array(String path, Class<V> kind) {
    ResolvedPath route = type.resolve(path);
    Message holder = route.holderIn(this);
    if (holder == null || !route.last().isWholeArray()) {
      throw new IllegalArgumentException("this " + type + " has no array at " + path);
    }
    return as(kind, route.last().valueIn(holder), path);
  }

  private <V extends Value> V as(Class<V> kind, Value value, String path) {
    if (!kind.isInstance(value)) {
      throw new IllegalArgumentException(
          path + " in " + type + " holds no " + kind.getSimpleName());
    }
    return kind.cast(value);
  }

  /** Sets fields by path. A value that does not fit is an {@link IllegalArgumentException}. */
  public static final class Builder {
    private final Value[] values;

    /** A view of {@link #values}, which changes with them and so never leaves the builder. */
    private final Message draft;

    private Builder(Message start) {
      values = start.copyOfValues();
      draft = CheckedValues.message(start.type, values);
    }

    public Builder set(String path, double value) {
      return set(path, new double[] {value});
    }

    public Builder set(String path, long value) {
      ResolvedPath route = draft.type.resolve(path);
      return put(route, Numbers.ofIntegers(numberType(route), value));
    }

    public Builder set(String path, boolean value) {
      return set(path, value ? 1L : 0L);
    }

    public Builder set(String path, double[] values) {
      ResolvedPath route = draft.type.resolve(path);
      return put(route, Numbers.of(numberType(route), values));
    }

    public Builder set(String path, String value) {
      return setTexts(path, List.of(value));
    }

    public Builder set(String path, Message value) {
      return setMessages(path, List.of(value));
    }

    public Builder setTexts(String path, List<String> values) {
      return put(draft.type.resolve(path), new Value.Texts(values));
    }

    public Builder setMessages(String path, List<Message> values) {
      return put(draft.type.resolve(path), new Value.Messages(values));
    }

    /** Sets {@code header.stamp}. */
    public Builder stamp(long nanos) {
      return set("header.stamp.sec", Math.floorDiv(nanos, NANOS_PER_SECOND))
          .set("header.stamp.nanosec", Math.floorMod(nanos, NANOS_PER_SECOND));
    }

    public Message build() {
      return CheckedValues.message(draft.type, values.clone());
    }

    private Builder put(ResolvedPath route, Value value) {
      values[route.steps().get(0).position()] = updated(draft, route.steps(), 0, value);
      return this;
    }

    /** A copy of {@code holder} with {@code leaf} at the end of the steps from {@code depth} on. */
    private static Message with(Message holder, List<PathStep> steps, int depth, Value leaf) {
      Value[] copy = holder.copyOfValues();
      copy[steps.get(depth).position()] = updated(holder, steps, depth, leaf);
      return CheckedValues.message(holder.type, copy);
    }

    /** The one field in which that copy differs. */
    private static Value updated(Message holder, List<PathStep> steps, int depth, Value leaf) {
      PathStep step = steps.get(depth);
      Value updated = leaf;
      if (!step.isWholeArray()) {
        Value old = step.valueIn(holder);
        int index = step.indexIn(holder);
        if (index == PathStep.ABSENT) {
          throw new IllegalArgumentException(step.field() + " has no such element yet");
        }
        if (depth + 1 < steps.size()) {
          Message child = ((Value.Messages) old).elements().get(index);
          updated = new Value.Messages(List.of(with(child, steps, depth + 1, leaf)));
        }
        if (step.field().shape() != Shape.SCALAR) {
          updated = withElement(old, index, updated, step.field());
        }
      }
      requireFit(step.field(), updated);
      return updated;
    }

    private static Value withElement(Value old, int index, Value element, Field field) {
      if (element.size() != 1 || element.getClass() != old.getClass()) {
        throw new IllegalArgumentException("the value does not fit " + field);
      }
      if (old instanceof Value.Texts texts) {
        String text = ((Value.Texts) element).elements().get(0);
        return new Value.Texts(replaced(texts.elements(), index, text));
      }
      if (old instanceof Value.Messages messages) {
        Message nested = ((Value.Messages) element).elements().get(0);
        return new Value.Messages(replaced(messages.elements(), index, nested));
      }
      return ((Numbers) old).with(index, (Numbers) element);
    }

    private static <T> List<T> replaced(List<T> list, int index, T element) {
      List<T> copy = new ArrayList<>(list);
      copy.set(index, element);
      return copy;
    }

    private static Primitive numberType(ResolvedPath route) {
      Field field = route.last().field();
      if (!field.isNumeric()) {
        throw new IllegalArgumentException("a number does not fit " + field);
      }
      return (Primitive) field.element();
    }
  }
}
