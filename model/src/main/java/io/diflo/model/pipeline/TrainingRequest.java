package io.diflo.model.pipeline;

import io.diflo.model.config.RobotConfig;
import io.diflo.model.config.Setup;
import io.diflo.model.folder.Excerpt;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.Provenance;
import io.diflo.model.folder.TrainingData;
import io.diflo.model.signal.Series;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What to train on, and on which channels.
 *
 * @param falseStopsPerHour the rate to promise, or empty for the strictest that the runs support
 * @param added those of the recordings that were added to an earlier model's
 * @param declaredNormal the stretches to learn, however far they stand out
 */
public record TrainingRequest(
    Setup setup,
    OptionalDouble falseStopsPerHour,
    List<Recording> recordings,
    Set<Recording> added,
    List<Excerpt> declaredNormal) {

  public static TrainingRequest of(RobotConfig config, List<Recording> recordings) {
    return new TrainingRequest(
        Setup.of(config, recordings), config.falseStopsPerHour(), recordings, Set.of(), List.of());
  }

  /**
   * The data and settings of {@code old}, with further recordings.
   *
   * @param given new recordings, and any of the old ones that have moved
   * @param finder opens the recordings that a name stands for
   * @throws BadInputException if an old recording is gone, or has changed
   */
  public static TrainingRequest extending(
      Model old, List<Recording> given, Function<String, List<Recording>> finder) {
    List<Recording> recordings = new ArrayList<>();
    Set<Recording> added = new HashSet<>();
    for (TrainingData.Source source : sourcesOf(old)) {
      Recording found = find(source, given, finder);
      recordings.add(found);
      if (source.isAdded()) {
        added.add(found);
      }
    }
    List<Recording> fresh = given.stream().filter(r -> !recordings.contains(r)).toList();
    recordings.addAll(fresh);
    added.addAll(fresh);
    TrainingData data = old.field().provenance().data();
    return new TrainingRequest(
        new Setup(old.layout().inputs(), old.layout().windowSpec().withResiduals())
            .withModesOf(fresh),
        data.falseStopsPerHour(),
        recordings,
        added,
        data.declaredNormal());
  }

  /**
   * The same, with these ranges of its recordings declared normal.
   *
   * @throws BadInputException if one is from another recording
   */
  public TrainingRequest declaringNormal(List<Recording> ranges) {
    List<Excerpt> declared = new ArrayList<>(declaredNormal);
    for (Recording range : ranges) {
      if (recordings.stream().noneMatch(recording -> recording.sha256().equals(range.sha256()))) {
        throw new BadInputException(
            range.name() + " is declared normal, but is not among the recordings to train on");
      }
      declared.add(Excerpt.of(range));
    }
    return new TrainingRequest(setup, falseStopsPerHour, recordings, added, declared);
  }

  /** What a model keeps of this request, of which {@code runs} were used. */
  TrainingData record(List<Series> runs) {
    List<Recording> used = runs.stream().map(Series::recording).toList();
    return new TrainingData(
        used.stream()
            .map(
                r ->
                    new TrainingData.Source(
                        r.name(),
                        Path.of(r.name()).toAbsolutePath().toString(),
                        r.sha256(),
                        added.contains(r)))
            .toList(),
        declaredNormal,
        runs.stream().flatMap(run -> run.contentHashes().stream()).distinct().toList(),
        falseStopsPerHour);
  }

  /** A model of format 1 names its recordings only by the parts that trained and calibrated it. */
  private static List<TrainingData.Source> sourcesOf(Model old) {
    Provenance provenance = old.field().provenance();
    if (!provenance.data().sources().isEmpty()) {
      return provenance.data().sources();
    }
    return Stream.concat(provenance.trainedOn().stream(), old.thresholds().calibratedOn().stream())
        .map(
            part ->
                new TrainingData.Source(part.recording(), part.recording(), part.sha256(), false))
        .distinct()
        .toList();
  }

  private static Recording find(
      TrainingData.Source source, List<Recording> given, Function<String, List<Recording>> finder) {
    Predicate<Recording> isSame = recording -> recording.sha256().equals(source.sha256());
    String problem = "it has changed";
    for (String name : List.of(source.name(), source.absoluteName())) {
      try {
        Optional<Recording> found = finder.apply(name).stream().filter(isSame).findFirst();
        if (found.isPresent()) {
          return found.get();
        }
      } catch (BadInputException e) {
        problem = String.valueOf(e.getMessage());
      }
    }
    String why = problem;
    return given.stream()
        .filter(isSame)
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "the old model was trained on %s, but %s. If it has moved, name it among the recordings"
                        .formatted(source.name(), why)));
  }
}
