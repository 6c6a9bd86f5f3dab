package io.diflo.model.pipeline;

import io.diflo.calibration.Outlier;
import io.diflo.model.folder.Excerpt;
import io.diflo.model.signal.Series;
import io.diflo.msgs.recording.Recording;
import java.util.List;

/** An outlier, with the recording that it is in. */
public record RunOutlier(Recording recording, Outlier outlier) {
  /** The statistics are averages, so the event itself began a little before they stood out. */
  private static final double LEAD_SECONDS = 0.5;

  /** The robot takes a moment to settle. */
  private static final double TRAIL_SECONDS = 1;

  /** {@code outlier} was found in {@code runs}. */
  static RunOutlier of(Outlier outlier, List<ScoredSeries> runs) {
    return new RunOutlier(runs.get(outlier.run()).run().recording(), outlier);
  }

  /** The seconds to cut. */
  Excerpt extent() {
    return new Excerpt(
        recording.name(),
        recording.sha256(),
        outlier.fromSeconds() - LEAD_SECONDS,
        outlier.toSeconds() + TRAIL_SECONDS);
  }

  boolean isWithin(List<Excerpt> stretches) {
    return stretches.stream().anyMatch(extent()::overlaps);
  }

  /** The ticks of {@code run} that {@link #cut} would take out. */
  Series partOf(Series run) {
    return recording.equals(run.recording())
        ? run.between(extent().fromSeconds(), extent().toSeconds())
        : run.part(0, 0);
  }

  /** {@code run} without those of {@code outliers} that are in its recording. */
  static Series cut(Series run, List<RunOutlier> outliers) {
    Series rest = run;
    for (RunOutlier found : outliers) {
      if (found.recording.equals(run.recording())) {
        rest = rest.without(found.extent().fromSeconds(), found.extent().toSeconds());
      }
    }
    return rest;
  }
}
