package io.diflo.model.folder;

import io.diflo.model.folder.StoredProvenance.StoredExcerpt;
import java.util.List;
import java.util.OptionalDouble;

/** {@link TrainingData} as {@code model.json} has had it since format 2. */
record StoredTrainingData(
    List<StoredSource> sources,
    List<StoredExcerpt> declaredNormal,
    List<String> contentHashes,
    OptionalDouble falseStopsPerHour) {

  record StoredSource(String name, String absoluteName, String sha256, boolean added) {}

  static StoredTrainingData of(TrainingData data) {
    return new StoredTrainingData(
        data.sources().stream()
            .map(s -> new StoredSource(s.name(), s.absoluteName(), s.sha256(), s.isAdded()))
            .toList(),
        data.declaredNormal().stream().map(StoredExcerpt::of).toList(),
        data.contentHashes(),
        data.falseStopsPerHour());
  }

  TrainingData restore() {
    return new TrainingData(
        sources.stream()
            .map(s -> new TrainingData.Source(s.name, s.absoluteName, s.sha256, s.added))
            .toList(),
        declaredNormal.stream().map(StoredExcerpt::restore).toList(),
        contentHashes,
        falseStopsPerHour);
  }
}
