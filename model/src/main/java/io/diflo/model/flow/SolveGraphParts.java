package io.diflo.model.flow;

import io.diflo.model.device.Device;
import io.diflo.model.device.GraphCall;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Map;
import java.util.TreeMap;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.proto.NodeDef;
import org.tensorflow.proto.TensorProto;

/**
 * Exposes a {@link SolveGraph}'s outputs and constants, for timing it and for porting it to a peer.
 */
public final class SolveGraphParts {
  private final GraphDef graph;

  private SolveGraphParts(GraphDef graph) {
    this.graph = graph;
  }

  public static SolveGraphParts of(GraphDef graph) {
    return new SolveGraphParts(graph);
  }

  public static SolveGraphParts of(Network network, Map<String, float[]> weights, Solver solver) {
    return new SolveGraphParts(SolveGraph.of(network, weights, solver));
  }

  /** The solve and S_DOT, without the residuals. */
  public GraphCall withScore(Device device) {
    return new SolveCall(graph, device, SolveGraph.TARGET, SolveGraph.SCORE).loaded();
  }

  /** The solve without the ops that only S_DOT needs. */
  public GraphCall withoutScore(Device device) {
    return new SolveCall(graph, device, SolveGraph.TARGET).loaded();
  }

  /** The float constants by name, in row-major order. */
  public Map<String, float[]> constants() {
    Map<String, float[]> constants = new TreeMap<>();
    for (NodeDef node : graph.getNodeList()) {
      if (node.getOp().equals("Const")) {
        TensorProto tensor = node.getAttrOrThrow("value").getTensor();
        if (tensor.getDtype() == DataType.DT_FLOAT && !tensor.getTensorContent().isEmpty()) {
          constants.put(node.getName(), values(tensor));
        }
      }
    }
    return constants;
  }

  private static float[] values(TensorProto tensor) {
    FloatBuffer content =
        tensor
            .getTensorContent()
            .asReadOnlyByteBuffer()
            .order(ByteOrder.nativeOrder())
            .asFloatBuffer();
    float[] values = new float[content.remaining()];
    content.get(values);
    return values;
  }
}
