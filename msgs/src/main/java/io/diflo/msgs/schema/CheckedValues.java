package io.diflo.msgs.schema;

import java.util.AbstractList;

/** The fields of a message that were decoded or built to fit its type, and so skip the check. */
abstract class CheckedValues extends AbstractList<Value> {
  final MessageType type;

  CheckedValues(MessageType type) {
    this.type = type;
  }

  /** Takes over {@code values}, each of which must fit its field. */
  static Message message(MessageType type, Value[] values) {
    return new Message(
        type,
        new CheckedValues(type) {
          @Override
          public Value get(int position) {
            return values[position];
          }
        });
  }

  @Override
  public final int size() {
    return type.fields().size();
  }
}
