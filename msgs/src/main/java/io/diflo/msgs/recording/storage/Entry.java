package io.diflo.msgs.recording.storage;

import io.diflo.msgs.schema.Message;
import java.util.function.Supplier;

/** A message in a file. It can be counted and sorted even if its type is unknown. */
public sealed interface Entry {
  Declaration declaration();

  long receivedNanos();

  /** From a bag. The payload is empty if only times were selected. */
  @SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never compared.
  record Stored(Declaration declaration, long receivedNanos, byte[] payload) implements Entry {}

  /** From a table. */
  record Row(Declaration declaration, long receivedNanos, Supplier<Message> message)
      implements Entry {}
}
