package io.diflo.model.pipeline;

import io.diflo.calibration.Calibrator;
import io.diflo.calibration.Margins;
import io.diflo.calibration.TooFewScoresException;
import io.diflo.model.device.Device;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.Excerpt;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.folder.Provenance;
import io.diflo.model.folder.Thresholds;
import io.diflo.model.folder.TrainedField;
import io.diflo.model.signal.Series;
import io.diflo.model.signal.Tick;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.History;
import io.diflo.model.window.WindowSpec;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Scores normal runs that a field has not seen, and sets its thresholds from them.
 *
 * @param falseStopsPerHour the rate to promise, or empty for the strictest that the runs support
 */
public record CalibrationPipeline(OptionalDouble falseStopsPerHour, Device device) {
  private static final int PROBES = 8;
  private static final int BATCH = 1024;

  /**
   * Replaces the calibration of the model in {@code folder}.
   *
   * @throws BadInputException if the recordings are too short, or the model was trained on them
   */
  public Model run(ModelFolder folder, List<Recording> recordings) {
    TrainedField field = folder.readField();
    FeatureLayout layout = field.layout();
    List<Series> runs = NormalRuns.read(recordings, layout.inputs(), layout.windowSpec());
    runs.forEach(run -> requireUnseen(run, field.provenance()));
    requireEnough(runs, layout.windowSpec());
    return folder.write(on(runs, field));
  }

  void requireEnough(List<Series> runs, WindowSpec windowSpec) {
    try {
      calibrator(windowSpec)
          .boundFor(runs.stream().mapToInt(run -> NormalRuns.scores(run, windowSpec)).toArray());
    } catch (TooFewScoresException e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    }
  }

  /** The thresholds that {@code runs} give. They must not have trained the field. */
  public Thresholds on(List<Series> runs, TrainedField field) {
    FeatureLayout layout = field.layout();
    try (SolveSession session = new SolveSession(field.graph(), device)) {
      List<double[]> scores = runs.stream().map(run -> score(run, layout, session)).toList();
      return new Thresholds(
          calibrator(layout.windowSpec()).calibrate(scores),
          runs.stream().map(Excerpt::of).toList(),
          probes(runs.get(0), layout, scores.get(0)),
          scores.stream().flatMapToDouble(Arrays::stream).sorted().toArray());
    }
  }

  private Calibrator calibrator(WindowSpec windowSpec) {
    return new Calibrator(windowSpec.rateHz(), falseStopsPerHour, Margins.DEFAULT);
  }

  private static double[] score(Series run, FeatureLayout layout, Forecaster forecaster) {
    History history = new History(layout);
    DoubleStream.Builder scores = DoubleStream.builder();
    for (int from = 0; from < run.ticks().size(); from += BATCH) {
      List<float[]> conditions = new ArrayList<>();
      for (Tick tick : run.ticks().subList(from, Math.min(run.ticks().size(), from + BATCH))) {
        history.add(tick).ifPresent(window -> conditions.add(window.condition()));
      }
      for (Forecast forecast : forecaster.forecast(conditions)) {
        if (!forecast.isFinite()) {
          throw new BadInputException(run.recording().name() + " has values too large to score");
        }
        scores.add(forecast.score());
      }
    }
    return scores.build().toArray();
  }

  /** Windows from the calmest of the run to the strangest. */
  private static List<Thresholds.Probe> probes(Series run, FeatureLayout layout, double[] scores) {
    double[] sorted = Arrays.stream(scores).sorted().toArray();
    var wanted = new HashSet<Double>();
    IntStream.range(0, PROBES)
        .forEach(i -> wanted.add(sorted[(int) ((sorted.length - 1L) * i / (PROBES - 1))]));
    List<Thresholds.Probe> probes = new ArrayList<>();
    History history = new History(layout);
    int index = 0;
    for (Tick tick : run.ticks()) {
      var window = history.add(tick);
      if (window.isPresent() && wanted.remove(scores[index++])) {
        probes.add(new Thresholds.Probe(window.get().condition(), scores[index - 1]));
      }
    }
    return probes;
  }

  /** Training data scores too well, so a threshold set on it would stop a healthy robot. */
  private static void requireUnseen(Series run, Provenance provenance) {
    Excerpt excerpt = Excerpt.of(run);
    for (Excerpt trained : provenance.trainedOn()) {
      if (trained.overlaps(excerpt)) {
        throw new BadInputException(
            String.format(
                Locale.ROOT,
                "cannot calibrate on %s: the model was trained on its seconds %.1f to %.1f",
                excerpt.recording(),
                trained.fromSeconds(),
                trained.toSeconds()));
      }
    }
    if (!Collections.disjoint(DataFingerprints.of(run), provenance.fingerprints())) {
      throw new BadInputException(
          "cannot calibrate on " + excerpt.recording() + ": the model was trained on a copy of it");
    }
  }
}
