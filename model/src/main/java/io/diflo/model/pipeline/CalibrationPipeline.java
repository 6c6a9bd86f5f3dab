package io.diflo.model.pipeline;

import io.diflo.calibration.Calibration;
import io.diflo.calibration.Calibrator;
import io.diflo.calibration.Score;
import io.diflo.calibration.TooFewScoresException;
import io.diflo.model.device.Device;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.Excerpt;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.folder.Provenance;
import io.diflo.model.folder.Thresholds;
import io.diflo.model.folder.TrainedField;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.signal.Series;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.WindowSpec;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sets a model's thresholds, from normal runs that were scored without being trained on.
 *
 * @param falseStopsPerHour the rate to promise, or empty for the strictest that the runs support
 */
public record CalibrationPipeline(OptionalDouble falseStopsPerHour, Device device) {
  private static final Logger LOG = LoggerFactory.getLogger(CalibrationPipeline.class);
  private static final int PROBES = 8;

  /**
   * Replaces the calibration of the model in {@code folder}. Recordings that it was trained on are
   * passed over: they score too well, and thresholds set on them would stop a healthy robot.
   *
   * @throws BadInputException if the others are too short, or there are none
   */
  public Model run(ModelFolder folder, List<Recording> recordings) {
    TrainedField field = folder.readField();
    FeatureLayout layout = field.layout();
    List<Series> runs = new ArrayList<>();
    List<String> refusals = new ArrayList<>();
    for (Series read : NormalRuns.read(recordings, layout.inputs(), layout.windowSpec())) {
      Series run = NormalRuns.filtered(read, layout);
      whySeen(run, field.provenance()).ifPresentOrElse(refusals::add, () -> runs.add(run));
    }
    if (runs.isEmpty()) {
      throw new BadInputException("cannot calibrate on " + refusals.get(0));
    }
    refusals.forEach(refusal -> LOG.warn("Leaving out {}", refusal));
    requireEnough(runs, field.provenance().recipe(), layout.windowSpec());
    return folder.write(on(field, List.of(new HeldOut(runs, field.graph()))));
  }

  void requireEnough(List<Series> runs, Recipe recipe, WindowSpec windowSpec) {
    try {
      calibrator(recipe, windowSpec)
          .boundFor(runs.stream().mapToInt(run -> NormalRuns.scores(run, windowSpec)).toArray());
    } catch (TooFewScoresException e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    }
  }

  /** The thresholds that the held-out runs give for {@code field}. */
  public Thresholds on(TrainedField field, List<HeldOut> heldOut) {
    FeatureLayout layout = field.layout();
    List<SolveSession> sessions = new ArrayList<>();
    try {
      List<ScoredSeries> runs = new ArrayList<>();
      for (HeldOut fold : heldOut) {
        SolveSession session = new SolveSession(fold.graph(), device);
        sessions.add(session);
        fold.runs().forEach(run -> runs.add(new ScoredSeries(run, layout, session)));
      }
      Calibration calibration =
          calibrator(field.provenance().recipe(), layout.windowSpec()).calibrate(runs);
      DoubleStream.Builder sDots = DoubleStream.builder();
      runs.forEach(run -> run.forEach(scores -> sDots.add(scores.of(Score.S_DOT)[0])));
      return new Thresholds(
          calibration,
          runs.stream().map(run -> Excerpt.of(run.run())).toList(),
          probes(runs.get(0).run(), field),
          sDots.build().sorted().toArray());
    } finally {
      sessions.forEach(SolveSession::close);
    }
  }

  private Calibrator calibrator(Recipe recipe, WindowSpec windowSpec) {
    return new Calibrator(recipe.scores(), windowSpec.rateHz(), falseStopsPerHour);
  }

  /** Windows spread evenly over {@code run}, with the scores that {@code field} gives them. */
  private List<Thresholds.Probe> probes(Series run, TrainedField field) {
    List<Thresholds.Probe> probes = new ArrayList<>();
    try (SolveSession session = new SolveSession(field.graph(), device)) {
      for (float[] condition : NormalRuns.spreadConditions(List.of(run), field.layout(), PROBES)) {
        Forecast known = session.forecast(List.of(condition)).get(0);
        probes.add(new Thresholds.Probe(condition, known.score(), known.residuals().values()));
      }
    }
    return probes;
  }

  private static Optional<String> whySeen(Series run, Provenance provenance) {
    Excerpt excerpt = Excerpt.of(run);
    for (Excerpt trained : provenance.trainedOn()) {
      if (trained.overlaps(excerpt)) {
        return Optional.of(
            String.format(
                Locale.ROOT,
                "%s: the model was trained on its seconds %.1f to %.1f",
                excerpt.recording(),
                trained.fromSeconds(),
                trained.toSeconds()));
      }
    }
    return Collections.disjoint(DataFingerprints.of(run), provenance.fingerprints())
        ? Optional.empty()
        : Optional.of(excerpt.recording() + ": the model was trained on a copy of it");
  }
}
