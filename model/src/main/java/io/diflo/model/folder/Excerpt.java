package io.diflo.model.folder;

import io.diflo.model.signal.Nanos;
import io.diflo.model.signal.Series;
import io.diflo.model.signal.Tick;
import io.diflo.msgs.recording.Extent;
import io.diflo.msgs.recording.Recording;
import java.util.List;

/**
 * A part of a recording that went into a model.
 *
 * @param sha256 of the recording's data files
 * @param fromSeconds counted from the start of the whole recording
 */
public record Excerpt(String recording, String sha256, double fromSeconds, double toSeconds) {
  public static Excerpt of(Series series) {
    List<Tick.Sample> samples = series.samples();
    return new Excerpt(
        series.recording().name(),
        series.recording().sha256(),
        series.secondsAt(samples.get(0)),
        series.secondsAt(samples.get(samples.size() - 1)));
  }

  /** The range that {@code recording} was opened with. */
  public static Excerpt of(Recording recording) {
    Extent extent = Extent.of(recording);
    return new Excerpt(
        recording.name(),
        recording.sha256(),
        Nanos.toSeconds(extent.firstNanos() - recording.startNanos()),
        Nanos.toSeconds(extent.lastNanos() - recording.startNanos()));
  }

  /** The same data, wherever its recording lies. */
  public Excerpt unnamed() {
    return new Excerpt("", sha256, fromSeconds, toSeconds);
  }

  public double seconds() {
    return toSeconds - fromSeconds;
  }

  public boolean overlaps(Excerpt other) {
    return sha256.equals(other.sha256)
        && fromSeconds <= other.toSeconds
        && other.fromSeconds <= toSeconds;
  }
}
