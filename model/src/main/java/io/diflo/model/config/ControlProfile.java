package io.diflo.model.config;

import io.diflo.model.signal.Nanos;
import io.diflo.model.signal.Probe;
import io.diflo.msgs.recording.Extent;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.schema.MalformedMessageException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Which values a command, a flag or a mode takes in some recordings, and how it is published. */
final class ControlProfile {
  /** Each value of a mode takes a channel. */
  static final int MAX_MODES = 32;

  /** Whatever comes more often is a stream, even if it changes every time. */
  private static final double MAX_CHANGES_PER_SECOND = 1;

  private final Set<String> values = new TreeSet<>();
  private final Set<String> valuesBeforeRanges = new TreeSet<>();
  private final Set<Recording> seenIn = new HashSet<>();
  private final Set<Recording> setBefore = new HashSet<>();
  private final Intervals intervals = new Intervals();
  private String last = "";
  private long changes;
  private long repeats;
  private double seconds;

  /** Reads one more recording. */
  void add(Recording recording, String topic, Probe probe) {
    probe
        .lastBeforeRangeOf(recording, topic)
        .flatMap(probe::readAsText)
        .ifPresent(
            value -> {
              setBefore.add(recording);
              valuesBeforeRanges.add(value);
            });
    recording.read(
        Set.of(topic),
        delivery -> {
          try {
            probe
                .readAsText(delivery.message())
                .ifPresent(value -> add(recording, delivery.receivedNanos(), value));
          } catch (MalformedMessageException skipped) {
            return; // Resampling meets the same message, and reports it as a gap.
          }
        });
    Extent extent = Extent.of(recording);
    seconds += Nanos.toSeconds(extent.lastNanos() - extent.firstNanos());
  }

  private void add(Recording recording, long receivedNanos, String value) {
    boolean first = seenIn.add(recording);
    intervals.add(receivedNanos, first);
    changes += first || value.equals(last) ? 0 : 1;
    repeats += !first && value.equals(last) ? 1 : 0;
    last = value;
    if (values.size() <= MAX_MODES) {
      values.add(value);
    }
  }

  /** Sorted, and cut off soon past {@link #MAX_MODES}. */
  List<String> values(boolean held) {
    Set<String> all = new TreeSet<>(values);
    all.addAll(held ? valuesBeforeRanges : Set.of());
    all.remove(Double.toString(Double.NaN));
    return List.copyOf(all);
  }

  /** The first of {@code recordings} in which it never has a value. */
  Optional<Recording> missingFrom(List<Recording> recordings, boolean held) {
    return recordings.stream()
        .filter(r -> !seenIn.contains(r) && !(held && setBefore.contains(r)))
        .findFirst();
  }

  boolean isEverPublished() {
    return !seenIn.isEmpty();
  }

  boolean isPublishedOnChange() {
    return repeats <= changes && changes <= MAX_CHANGES_PER_SECOND * seconds;
  }

  /** The usual time between two messages, or infinity if there never were two. */
  double intervalSeconds() {
    return intervals.medianSeconds();
  }
}
