package io.diflo.model.device;

import java.util.Arrays;
import java.util.List;
import org.tensorflow.Graph;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.ConfigProto;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.types.TFloat32;

/** Graphs that measure TensorFlow itself, without a model. */
public final class ProbeGraphs {
  private static final String INPUT = "input";
  private static final String OUTPUT = "output";

  private ProbeGraphs() {}

  /** A graph that multiplies its rows {@code count} times by a square matrix of this size. */
  public static GraphCall products(Device device, int size, int count) {
    ConfigProto config = device.forSolving();
    float[][] averaging = new float[size][size];
    Arrays.stream(averaging).forEach(row -> Arrays.fill(row, 1f / size));
    try (Graph graph = new Graph()) {
      Ops tf = Ops.create(graph);
      var matrix = tf.constant(averaging);
      Operand<TFloat32> rows = tf.withName(INPUT).placeholder(TFloat32.class);
      for (int i = 0; i < count; i++) {
        rows = tf.linalg.matMul(rows, matrix);
      }
      tf.withName(OUTPUT).identity(rows);
      return new GraphCall(graph.toGraphDef(), config, INPUT, size, List.of(OUTPUT));
    }
  }

  /** A graph that returns its rows, to measure the overhead of a call to TensorFlow. */
  public static GraphCall emptyGraph(Device device, int columns) {
    return emptyGraph(device.forSolving(), columns);
  }

  /** Built as a protobuf, since loading Java's graph builder would delay a node's start. */
  static GraphCall emptyGraph(ConfigProto config, int columns) {
    AttrValue floats = AttrValue.newBuilder().setType(DataType.DT_FLOAT).build();
    GraphDef.Builder graph = GraphDef.newBuilder();
    graph.addNodeBuilder().setName(INPUT).setOp("Placeholder").putAttr("dtype", floats);
    graph.addNodeBuilder().setName(OUTPUT).setOp("Identity").addInput(INPUT).putAttr("T", floats);
    return new GraphCall(graph.build(), config, INPUT, columns, List.of(OUTPUT));
  }
}
