package io.diflo.msgs.recording.storage;

import org.jspecify.annotations.Nullable;

/** Entries in order of receive time, and whatever is held open to read them. */
public interface Cursor extends AutoCloseable {
  /** Null at the end. */
  @Nullable Entry next();

  @Override
  default void close() {}

  /** This cursor, with an action to run after it closes. */
  default Cursor onClose(Runnable release) {
    Cursor entries = this;
    return new Cursor() {
      @Override
      public @Nullable Entry next() {
        return entries.next();
      }

      @Override
      public void close() {
        try {
          entries.close();
        } finally {
          release.run();
        }
      }
    };
  }
}
