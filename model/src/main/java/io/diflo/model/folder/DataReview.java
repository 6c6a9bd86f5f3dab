package io.diflo.model.folder;

import java.util.List;
import java.util.Optional;

/**
 * What in the normal runs decided a calibration.
 *
 * @param setBy for each threshold, the moment that set it; none in a calibration of format 1
 * @param outliers the moments that stand far out from the other runs
 */
public record DataReview(List<Place> setBy, List<Finding> outliers) {
  public static final DataReview NONE = new DataReview(List.of(), List.of());

  public DataReview {
    setBy = List.copyOf(setBy);
    outliers = List.copyOf(outliers);
  }

  /**
   * Some seconds of a recording.
   *
   * @param recording its name, without a range
   * @param fromSeconds counted from the start of the whole recording
   * @param channel empty where no single channel stands out
   */
  public record Place(
      String recording, double fromSeconds, double toSeconds, Optional<String> channel) {}

  /**
   * An outlier, and what became of it.
   *
   * @param ratio of its peak to the highest of the other runs
   * @param risk the finished model's highest there; above 1, it would stop
   */
  public record Finding(Place place, double ratio, Treatment treatment, double risk) {}

  /** What was done with an outlier. */
  public enum Treatment {
    /** Kept out of the scaling, the weights and the thresholds. */
    LEFT_OUT,
    /**
     * Kept out of the thresholds. It showed only under the trained networks, which have seen it.
     */
    TRAINED_ON,
    /** Trained on. A limit that it still passed was raised, on its own channel alone. */
    DECLARED_NORMAL
  }
}
