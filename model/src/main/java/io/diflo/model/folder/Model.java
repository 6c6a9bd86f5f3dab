package io.diflo.model.folder;

import io.diflo.model.device.Device;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.window.FeatureLayout;
import io.diflo.msgs.error.BadInputException;
import java.util.List;
import java.util.Locale;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A trained and calibrated model.
 *
 * @param id names the weights, the solver and the layout; a new calibration keeps it
 */
public record Model(String id, TrainedField field, Thresholds thresholds) {
  private static final Logger LOG = LoggerFactory.getLogger(Model.class);

  /** How far a score may move, as a share of itself or of the slow threshold if that is more. */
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
      Forecast forecast = session.forecast(List.of(probe.condition())).get(0);
      double scale = Math.max(probe.score(), thresholds.stop().slowThreshold());
      if (!(Math.abs(forecast.score() - probe.score()) <= PROBE_TOLERANCE * scale)) {
        session.close();
        throw new BadInputException(
            String.format(
                Locale.ROOT,
                "model %s scores %.4g on %s where it scored %.4g in calibration; calibrate it here",
                id,
                forecast.score(),
                session.placement(),
                probe.score()));
      }
    }
    LOG.info("Model {} runs on {}", id, session.placement());
    return session;
  }
}
