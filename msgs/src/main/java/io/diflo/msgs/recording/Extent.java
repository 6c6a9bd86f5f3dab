package io.diflo.msgs.recording;

import io.diflo.msgs.recording.storage.TimeSpan;

/** The receive times of the first and the last message inside a recording's range, on any topic. */
public record Extent(long firstNanos, long lastNanos) {
  /** With no messages, both are the recording's start. */
  public static Extent of(Recording recording) {
    TimeSpan span = recording.extent();
    return span.isEmpty()
        ? new Extent(recording.startNanos(), recording.startNanos())
        : new Extent(span.firstNanos(), span.lastNanos());
  }
}
