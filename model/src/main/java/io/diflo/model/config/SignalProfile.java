package io.diflo.model.config;

import io.diflo.model.signal.Moment;
import io.diflo.model.signal.Nanos;
import io.diflo.msgs.recording.Recording;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** When and from whom one field's values come, over the recordings, and what those values do. */
final class SignalProfile {
  private static final int MAX_FRAMES = 8;
  private static final int FRAME_CHANGES_OF_TWO_PUBLISHERS = 3;

  /** A recorder subscribes to its topics one after another. */
  private static final long START_UP_NANOS = 1_000_000_000;

  private final SignalValues values = new SignalValues();
  private final Set<Recording> seenIn = new HashSet<>();
  private final Set<Recording> twoSourcesIn = new HashSet<>();
  private final Intervals byStamp = new Intervals();
  private final Intervals byReceipt = new Intervals();
  private final Set<String> frames = new TreeSet<>();
  private SourceCheck sources = new SourceCheck();
  private String frame = "";
  private boolean heardInThisRecording;
  private long frameChanges;
  private long lastHeardNanos;
  private long longestSilenceNanos;
  private long surveyedNanos;

  /** {@code elapsedNanos} counts from the recording's start, on the clock that times silences. */
  void add(Recording recording, Moment at, long elapsedNanos, String fromFrame, double value) {
    boolean first = !heardInThisRecording && seenIn.add(recording);
    heardInThisRecording = true;
    byStamp.add(at.stampNanos(), first);
    byReceipt.add(at.receivedNanos(), first);
    if (first || !fromFrame.equals(frame)) {
      frameChanges += first ? 0 : 1;
      frame = fromFrame;
      if (frames.size() <= MAX_FRAMES) {
        frames.add(fromFrame);
      }
    }
    long silentSinceNanos = first ? START_UP_NANOS : lastHeardNanos;
    longestSilenceNanos = Math.max(longestSilenceNanos, elapsedNanos - silentSinceNanos);
    lastHeardNanos = elapsedNanos;
    sources.add(at.stampNanos(), value);
    values.add(value);
  }

  void endRecording(Recording recording, long elapsedNanos) {
    heardInThisRecording = false;
    if (!isIn(recording)) {
      return;
    }
    longestSilenceNanos = Math.max(longestSilenceNanos, elapsedNanos - lastHeardNanos);
    surveyedNanos += elapsedNanos;
    if (sources.showsTwoSources()) {
      twoSourcesIn.add(recording);
    }
    sources = new SourceCheck();
    values.endRun();
  }

  SignalValues values() {
    return values;
  }

  boolean isIn(Recording recording) {
    return seenIn.contains(recording);
  }

  boolean hasTwoSourcesIn(Recording recording) {
    return twoSourcesIn.contains(recording);
  }

  /**
   * The frames that take turns to give this field, as two publishers do. Usually there are none.
   */
  List<String> alternatingFrames() {
    boolean alternate =
        frameChanges >= FRAME_CHANGES_OF_TWO_PUBLISHERS && frames.size() <= MAX_FRAMES;
    return alternate ? List.copyOf(frames) : List.of();
  }

  /** Some drivers leave every stamp at zero. */
  boolean hasStamps() {
    return !byStamp.isEmpty();
  }

  /** The usual time between two values, or infinity if there never were two. */
  double intervalSeconds() {
    return (hasStamps() ? byStamp : byReceipt).medianSeconds();
  }

  double longestSilenceSeconds() {
    return Nanos.toSeconds(longestSilenceNanos);
  }

  /** The share of the time for which values come at their usual rate. */
  double coverage() {
    return values.count() * intervalSeconds() / Nanos.toSeconds(surveyedNanos);
  }

  double meanRunSeconds() {
    return Nanos.toSeconds(surveyedNanos) / seenIn.size();
  }
}
