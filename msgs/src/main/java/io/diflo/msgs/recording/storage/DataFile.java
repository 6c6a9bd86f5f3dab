package io.diflo.msgs.recording.storage;

import io.diflo.msgs.error.BadInputException;
import java.io.EOFException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;

/** One file of messages. It holds nothing open between reads. */
public interface DataFile {
  Path path();

  List<Declaration> declarations();

  /** The receive times of all its messages. */
  TimeSpan span();

  Cursor read(Selection selection);

  /** If the file was cut off: how many bytes at its end hold no more than a part of a record. */
  default OptionalLong cutBytes() {
    return OptionalLong.empty();
  }

  static BadInputException unreadable(Path file, Exception cause) {
    String reason = cause.getMessage();
    if (cause instanceof NoSuchFileException) {
      reason = "no such file or folder";
    } else if (cause instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (cause instanceof EOFException) {
      reason = "its data ends too early";
    }
    return new BadInputException("cannot read " + file + ": " + reason, cause);
  }
}
