package io.diflo.model.folder;

import io.diflo.calibration.ScoreKind;
import io.diflo.model.device.Device;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.SolveGraph;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.window.FeatureLayout;
import io.diflo.msgs.error.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A trained and calibrated model.
 *
 * @param id names all that decides its verdicts: the weights, the solver, the layout and the
 *     calibration
 */
public record Model(String id, TrainedField field, Thresholds thresholds) {
  private static final Logger LOG = LoggerFactory.getLogger(Model.class);

  /** How far a score may move, as a share of itself or of its usual size if that is more. */
  private static final double PROBE_TOLERANCE = 0.01;

  public FeatureLayout layout() {
    return field.layout();
  }

  /**
   * Loads the field on {@code device}.
   *
   * @throws BadInputException if its arithmetic gives other scores than the calibrated ones
   */
  public SolveSession load(Device device) {
    SolveSession session = new SolveSession(field.graph(), device);
    for (Thresholds.Probe probe : thresholds.probes()) {
      Forecast forecast = session.scores(List.of(probe.condition())).get(0);
      if (!agrees(probe, forecast)) {
        session.close();
        throw new BadInputException(
            "model %s gives other scores on %s than it did in calibration; calibrate it here"
                .formatted(id, session.placement()));
      }
    }
    if (layout().norms().isEmpty()) {
      LOG.warn(
          "Model {} is of format 1. It gives S_DOT alone, has no bands, and cannot tell a frozen"
              + " sensor from a resting one: train it again",
          id);
    }
    LOG.info("Model {} runs on {}", id, session.placement());
    return session;
  }

  /** Why this model has no bands, if it has none. */
  public Optional<String> whyNoBands() {
    if (thresholds.bands().isPresent()) {
      return Optional.empty();
    }
    return Optional.of(
        "model %s has no bands, since ".formatted(id)
            + (SolveGraph.has(field.graph(), SolveGraph.SAMPLES)
                ? "it was calibrated on too little data"
                : "it is of format 1: train it again"));
  }

  private boolean agrees(Thresholds.Probe probe, Forecast forecast) {
    double usualScore =
        thresholds.stop().on(ScoreKind.S_DOT).stream()
            .mapToDouble(threshold -> threshold.withoutMargin().limits().get(0))
            .min()
            .orElse(0);
    float[] residuals = forecast.residuals().values();
    return isClose(forecast.score(), probe.score(), usualScore)
        && IntStream.range(0, probe.residuals().length)
            .allMatch(i -> isClose(residuals[i], probe.residuals()[i], 1));
  }

  private static boolean isClose(double found, double stored, double usual) {
    return Math.abs(found - stored) <= PROBE_TOLERANCE * Math.max(Math.abs(stored), usual);
  }
}
