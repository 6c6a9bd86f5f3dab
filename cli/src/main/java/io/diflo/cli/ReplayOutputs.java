package io.diflo.cli;

import io.diflo.cli.report.Timeline;
import io.diflo.model.config.SourceConflicts;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.folder.Model;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import io.diflo.node.monitor.StopPolicy;
import io.diflo.node.replay.Outcome;
import io.diflo.node.replay.Replay;
import io.diflo.node.replay.ScoredBag;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The files that {@code replay} was asked for, which one pass over each recording fills. */
record ReplayOutputs(
    Model model,
    Optional<ReplayCsv> scores,
    Optional<ReplayCsv> predictions,
    Optional<ReportFile> report,
    Optional<OutputBag> bag) {

  /** Replays on any thread, and touches no file that another recording goes into. */
  Pass replay(Forecaster field, Recording recording, StopPolicy.Limits limits) {
    Pass pass = new Pass(recording);
    boolean showsPredictions = predictions.isPresent() || report.isPresent() || bag.isPresent();
    pass.run(showsPredictions ? field : field.withoutPrediction(), limits);
    return pass;
  }

  void commit(List<ReplayResult.Failure> failures) {
    bag.ifPresent(OutputBag::commit);
    scores.ifPresent(ReplayCsv::commit);
    predictions.ifPresent(ReplayCsv::commit);
    report.ifPresent(
        file -> {
          failures.forEach(failure -> file.page().addFailure(failure.error()));
          file.commit();
        });
  }

  /** What one recording gave, until its turn comes to go into the files. */
  final class Pass {
    private final Recording recording;
    private final SourceConflicts conflicts;
    private final Optional<ReplayCsv.Part> scorePart;
    private final Optional<ReplayCsv.Part> predictionPart;
    private final Optional<Timeline> timeline;
    private Optional<Outcome> outcome = Optional.empty();
    private Optional<ReplayResult.Failure> failure = Optional.empty();

    private Pass(Recording recording) {
      this.recording = recording;
      conflicts = new SourceConflicts(recording, model.layout().inputs().in(recording));
      scorePart = scores.map(csv -> csv.part(recording));
      predictionPart = predictions.map(csv -> csv.part(recording));
      timeline = report.map(file -> file.page().timeline(recording));
    }

    private void run(Forecaster field, StopPolicy.Limits limits) {
      Optional<ScoredBag> merged = bag.map(file -> new ScoredBag(model, file::write));
      Optional<ScoreRows> scoreRows = scorePart.map(ScoreRows::new);
      Optional<PredictionRows> predictionRows =
          predictionPart.map(part -> new PredictionRows(part, model.layout()));
      try {
        outcome =
            Optional.of(
                Replay.run(
                    model,
                    field,
                    recording,
                    limits,
                    conflicts.andThen(input -> merged.ifPresent(messages -> messages.add(input))),
                    assessment -> {
                      scoreRows.ifPresent(rows -> rows.accept(assessment));
                      predictionRows.ifPresent(rows -> rows.accept(assessment));
                      timeline.ifPresent(line -> line.add(assessment));
                      merged.ifPresent(messages -> messages.add(assessment));
                    }));
      } catch (BadInputException e) {
        failure = Optional.of(ReplayResult.Failure.of(recording.name(), e));
        return;
      }
      merged.ifPresent(ScoredBag::finish);
      predictionRows.ifPresent(PredictionRows::finish);
      // The page needs the hash, which reads the whole recording: better here than in turn.
      timeline.ifPresent(line -> recording.sha256());
    }

    /** Adds a good recording to the files, and nothing of a bad one. For one thread at a time. */
    void deliver(Consumer<Outcome> good, Consumer<ReplayResult.Failure> bad) {
      conflicts.close();
      List<ReplayCsv.Part> parts =
          Stream.concat(scorePart.stream(), predictionPart.stream()).toList();
      outcome.ifPresent(
          found -> {
            parts.forEach(ReplayCsv.Part::append);
            timeline.ifPresent(line -> report.orElseThrow().page().add(line, found));
            good.accept(found);
          });
      parts.forEach(ReplayCsv.Part::close);
      failure.ifPresent(bad);
    }
  }
}
