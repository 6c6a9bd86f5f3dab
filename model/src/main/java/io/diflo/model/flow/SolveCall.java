package io.diflo.model.flow;

import io.diflo.model.device.Device;
import io.diflo.model.device.GraphCall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.GraphDef;

/**
 * Some outputs of a {@link SolveGraph}, as one call of TensorFlow. It is folded and loaded when
 * first used, and waits for no call of other outputs.
 */
final class SolveCall implements AutoCloseable {
  private final GraphDef graph;
  private final Device device;
  private final List<String> outputs;
  private @Nullable GraphCall loaded;
  private boolean closed;

  /** Of those of {@code wanted} that the graph has. */
  SolveCall(GraphDef graph, Device device, String... wanted) {
    this.graph = graph;
    this.device = device;
    outputs = Stream.of(wanted).filter(name -> SolveGraph.has(graph, name)).toList();
  }

  boolean hasOutputs() {
    return !outputs.isEmpty();
  }

  /** For each condition, its row of each output. */
  List<float[][]> run(List<float[]> conditions, int batchSize) {
    List<float[][]> results = new ArrayList<>(conditions.size());
    for (int from = 0; from < conditions.size(); from += batchSize) {
      int rows = Math.min(batchSize, conditions.size() - from);
      float[][] matrices = loaded().run(conditions.subList(from, from + rows));
      for (int row = 0; row < rows; row++) {
        float[][] result = new float[matrices.length][];
        for (int i = 0; i < result.length; i++) {
          int width = matrices[i].length / rows;
          result[i] = Arrays.copyOfRange(matrices[i], row * width, (row + 1) * width);
        }
        results.add(result);
      }
    }
    return results;
  }

  synchronized GraphCall loaded() {
    if (closed) {
      throw new IllegalStateException("the session is closed");
    }
    if (loaded == null) {
      loaded =
          new GraphCall(
              Folding.of(SolveGraph.prunedTo(graph, outputs)),
              device.forSolving(),
              SolveGraph.CONDITION,
              SolveGraph.features(graph),
              outputs);
    }
    return loaded;
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (loaded != null) {
      loaded.close();
    }
  }
}
