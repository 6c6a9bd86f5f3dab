package io.diflo.model.flow;

import static io.diflo.model.flow.SolveGraph.DEVIATIONS;
import static io.diflo.model.flow.SolveGraph.RESIDUALS;
import static io.diflo.model.flow.SolveGraph.SAMPLES;
import static io.diflo.model.flow.SolveGraph.SAMPLE_COUNT;
import static io.diflo.model.flow.SolveGraph.SCORE;
import static io.diflo.model.flow.SolveGraph.TARGET;

import io.diflo.model.device.Device;
import io.diflo.model.device.Placement;
import java.util.ArrayList;
import java.util.List;
import org.tensorflow.proto.GraphDef;

/**
 * A {@link SolveGraph} loaded on a device. The first call of each method takes some milliseconds
 * longer. It holds native memory until it is closed.
 */
public final class SolveSession implements Forecaster, AutoCloseable {
  /** Larger batches leave the cache and are no faster. */
  public static final int MAX_BATCH = 256;

  private static final float[] NO_TARGET = {};

  private final SolveCall scoring;
  private final SolveCall forecasting;
  private final SolveCall sampling;
  private final Placement placement;

  /**
   * Loads the scores' part of the graph, and runs it once.
   *
   * @throws io.diflo.msgs.error.BadInputException if the device is not available
   */
  public SolveSession(GraphDef graph, Device device) {
    scoring = new SolveCall(graph, device, SCORE, RESIDUALS, DEVIATIONS);
    forecasting = new SolveCall(graph, device, SCORE, RESIDUALS, DEVIATIONS, TARGET);
    sampling = new SolveCall(graph, device, SAMPLES);
    try {
      placement = device.confirm(scoring.loaded().placement());
    } catch (RuntimeException e) {
      scoring.close();
      throw e;
    }
  }

  public Placement placement() {
    return placement;
  }

  @Override
  public List<Forecast> forecast(List<float[]> conditions) {
    List<Forecast> forecasts = new ArrayList<>(conditions.size());
    for (float[][] outputs : forecasting.run(conditions, MAX_BATCH)) {
      forecasts.add(forecastOf(outputs[outputs.length - 1], outputs));
    }
    return forecasts;
  }

  @Override
  public List<Forecast> scores(List<float[]> conditions) {
    List<Forecast> forecasts = new ArrayList<>(conditions.size());
    for (float[][] outputs : scoring.run(conditions, MAX_BATCH)) {
      forecasts.add(forecastOf(NO_TARGET, outputs));
    }
    return forecasts;
  }

  @Override
  public List<float[]> sample(List<float[]> conditions) {
    if (!sampling.hasOutputs()) {
      return List.of();
    }
    return sampling.run(conditions, MAX_BATCH / SAMPLE_COUNT).stream()
        .map(outputs -> outputs[0])
        .toList();
  }

  /** {@code outputs} start with S_DOT, and then the two of the residuals if the model has them. */
  private static Forecast forecastOf(float[] target, float[][] outputs) {
    var residuals = outputs.length > 2 ? new Residuals(outputs[1], outputs[2]) : Residuals.NONE;
    return new Forecast(target, outputs[0][0], residuals);
  }

  @Override
  public void close() {
    List.of(sampling, forecasting, scoring).forEach(SolveCall::close);
  }
}
