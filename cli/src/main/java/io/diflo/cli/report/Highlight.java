package io.diflo.cli.report;

import io.diflo.msgs.recording.Recording;
import java.util.Optional;

/**
 * A moment that the report names, and links to in its charts.
 *
 * @param recording as {@code Recording.name} gives it. A range such as {@code @10:95}, here or on
 *     the recording that was replayed, plays no part
 * @param fromSeconds counted from the start of the whole recording
 * @param channel the one to chart, if the moment concerns one
 * @param text a line that says why the moment matters
 */
public record Highlight(
    String recording, double fromSeconds, double toSeconds, Optional<String> channel, String text) {

  public Highlight {
    if (!(Double.isFinite(fromSeconds) && Double.isFinite(toSeconds) && fromSeconds <= toSeconds)) {
      throw new IllegalArgumentException(
          "no moment lasts from " + fromSeconds + " to " + toSeconds);
    }
  }

  boolean isIn(String recordingName) {
    return Recording.nameWithoutRange(recording).equals(Recording.nameWithoutRange(recordingName));
  }

  /** How far it lies outside these seconds, or 0 if it overlaps them. */
  double secondsOutside(double firstSeconds, double lastSeconds) {
    return Math.max(0, Math.max(firstSeconds - toSeconds, fromSeconds - lastSeconds));
  }
}
