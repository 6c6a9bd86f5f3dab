package io.diflo.model.flow;

import io.diflo.model.device.Device;
import io.diflo.model.device.GraphCall;
import io.diflo.model.device.Placement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tensorflow.proto.GraphDef;

/** A {@link SolveGraph} loaded on a device. It holds native memory until it is closed. */
public final class SolveSession implements Forecaster, AutoCloseable {
  /** Larger batches leave the cache and are no faster. */
  public static final int MAX_BATCH = 256;

  private final GraphCall call;
  private final boolean predicts;
  private final Placement placement;
  private final GraphDef definition;
  private final Device device;

  /** Loaded when first needed. It is a call of its own, so that no verdict waits for it. */
  private Optional<GraphCall> sampler = Optional.empty();

  /**
   * Loads the graph and runs it once, since the first call is slow.
   *
   * @throws io.diflo.msgs.error.BadInputException if the device is not available
   */
  public SolveSession(GraphDef definition, Device device) {
    this.definition = definition;
    this.device = device;
    predicts = SolveGraph.has(definition, SolveGraph.TARGET);
    call = load(definition, device, SolveGraph.outputs(definition));
    try {
      placement = device.confirm(call.placement());
    } catch (RuntimeException e) {
      call.close();
      throw e;
    }
  }

  /** The folded graph, pruned to these outputs. */
  static GraphCall load(GraphDef graph, Device device, List<String> outputs) {
    return new GraphCall(
        Folding.of(SolveGraph.prunedTo(graph, outputs)),
        device.forSolving(),
        SolveGraph.CONDITION,
        SolveGraph.features(graph),
        outputs);
  }

  public Placement placement() {
    return placement;
  }

  @Override
  public List<Forecast> forecast(List<float[]> conditions) {
    List<Forecast> forecasts = new ArrayList<>(conditions.size());
    for (int from = 0; from < conditions.size(); from += MAX_BATCH) {
      int to = Math.min(conditions.size(), from + MAX_BATCH);
      float[][] outputs = call.run(conditions.subList(from, to));
      int rows = to - from;
      int score = predicts ? 1 : 0;
      for (int i = 0; i < rows; i++) {
        Residuals residuals =
            outputs.length == score + 1
                ? Residuals.NONE
                : new Residuals(row(outputs[score + 1], i, rows), row(outputs[score + 2], i, rows));
        float[] target = predicts ? row(outputs[0], i, rows) : new float[0];
        forecasts.add(new Forecast(target, outputs[score][i], residuals));
      }
    }
    return forecasts;
  }

  @Override
  public synchronized List<float[]> sample(List<float[]> conditions) {
    if (sampler.isEmpty() && SolveGraph.has(definition, SolveGraph.SAMPLES)) {
      sampler = Optional.of(load(definition, device, List.of(SolveGraph.SAMPLES)));
    }
    List<float[]> samples = new ArrayList<>();
    int step = MAX_BATCH / SolveGraph.SAMPLE_COUNT;
    for (int from = 0; from < conditions.size() && sampler.isPresent(); from += step) {
      List<float[]> batch = conditions.subList(from, Math.min(conditions.size(), from + step));
      float[] output = sampler.get().run(batch)[0];
      IntStream.range(0, batch.size()).forEach(i -> samples.add(row(output, i, batch.size())));
    }
    return samples;
  }

  private static float[] row(float[] matrix, int row, int rows) {
    int width = matrix.length / rows;
    return Arrays.copyOfRange(matrix, row * width, (row + 1) * width);
  }

  @Override
  public synchronized void close() {
    sampler.ifPresent(GraphCall::close);
    call.close();
  }
}
