package io.diflo.msgs.schema;

import java.util.AbstractList;

/**
 * The fields of a decoded message. The decoder made them to fit its type, so they skip the check.
 */
abstract class CheckedValues extends AbstractList<Value> {
  final MessageType type;

  CheckedValues(MessageType type) {
    this.type = type;
  }

  @Override
  public final int size() {
    return type.fields().size();
  }
}
