package io.diflo.node.live;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;

/** What can happen to messages between a robot and the node. */
public final class Links {
  private Links() {}

  static Function<Delivery, List<Delivery>> without(String topic) {
    return d -> d.topic().equals(topic) ? List.of() : List.of(d);
  }

  static Function<Delivery, List<Delivery>> editing(String topic, UnaryOperator<Message> edit) {
    return d ->
        List.of(d.topic().equals(topic) ? Delivery.of(topic, 0, edit.apply(d.message())) : d);
  }

  /** Changes the stamps of every topic whose name starts with {@code prefix}. */
  static Function<Delivery, List<Delivery>> restamping(String prefix, LongUnaryOperator edit) {
    return d -> {
      Message message = d.message();
      long stampNanos = message.stampNanos().orElseThrow();
      long editedNanos = d.topic().startsWith(prefix) ? edit.applyAsLong(stampNanos) : stampNanos;
      return List.of(Delivery.of(d.topic(), 0, with(message, "header", b -> b.stamp(editedNanos))));
    };
  }

  /** Holds each message back until one that is {@code nanos} younger is sent. */
  static Function<Delivery, List<Delivery>> delaying(long nanos) {
    Deque<Delivery> queue = new ArrayDeque<>();
    return d -> {
      queue.add(d);
      List<Delivery> due = new ArrayList<>();
      while (d.receivedNanos() - queue.getFirst().receivedNanos() >= nanos) {
        due.add(queue.removeFirst());
      }
      return due;
    };
  }

  /**
   * {@code message} with one top-level field taken from a blank message that {@code edit} fills.
   */
  public static Message with(Message message, String field, UnaryOperator<Message.Builder> edit) {
    int index = message.type().fields().stream().map(f -> f.name()).toList().indexOf(field);
    List<Value> values = new ArrayList<>(message.values());
    values.set(index, edit.apply(Message.builder(message.type())).build().values().get(index));
    return new Message(message.type(), values);
  }

  /** A JointState with only the joints at {@code indices}, in that order. */
  static Message joints(Message state, int... indices) {
    Message.Builder chosen =
        Message.builder(state.type())
            .stamp(state.stampNanos().orElseThrow())
            .setTexts("name", Arrays.stream(indices).mapToObj(state.texts("name")::get).toList());
    for (String array : List.of("position", "velocity", "effort")) {
      chosen.set(array, Arrays.stream(indices).mapToDouble(i -> state.numbers(array)[i]).toArray());
    }
    return chosen.build();
  }
}
