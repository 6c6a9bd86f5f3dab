package io.diflo.model.folder;

import java.util.List;
import java.util.OptionalDouble;

/**
 * What a model was given to learn from, so that another can start from the same.
 *
 * @param declaredNormal the stretches in which the user has said that no outlier is one
 * @param contentHashes of some of the messages, by which a copy with other times is known
 * @param falseStopsPerHour the rate that was asked for, if one was
 */
public record TrainingData(
    List<Source> sources,
    List<Excerpt> declaredNormal,
    List<String> contentHashes,
    OptionalDouble falseStopsPerHour) {
  /** Format 1 does not say. */
  public static final TrainingData UNKNOWN =
      new TrainingData(List.of(), List.of(), List.of(), OptionalDouble.empty());

  public TrainingData {
    sources = List.copyOf(sources);
    declaredNormal = List.copyOf(declaredNormal);
    contentHashes = List.copyOf(contentHashes);
  }

  /**
   * One recording.
   *
   * @param name as the user gave it, range included
   * @param absoluteName the same, for another working directory
   * @param isAdded whether it was added to an earlier model's, and so may show something new
   */
  public record Source(String name, String absoluteName, String sha256, boolean isAdded) {}
}
