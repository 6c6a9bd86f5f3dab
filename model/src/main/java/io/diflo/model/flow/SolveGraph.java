package io.diflo.model.flow;

import java.util.Map;
import org.tensorflow.Graph;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Placeholder;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.proto.NodeDef;
import org.tensorflow.types.TFloat32;

/** Algorithm 2 as one graph with constant weights: conditions in, predictions and scores out. */
public final class SolveGraph {
  /** The input, [batch, features]. */
  public static final String CONDITION = "condition";

  /** An output, [batch, targets]. */
  public static final String TARGET = "target";

  /** An output, [batch]. */
  public static final String SCORE = "s_dot";

  private SolveGraph() {}

  /** Every solve starts from x₀ = 0, so that a score depends on its condition alone. */
  public static GraphDef of(Network network, Map<String, float[]> weights, Solver solver) {
    try (Graph graph = new Graph()) {
      Ops tf = Ops.create(graph);
      var shape = Placeholder.shape(Shape.of(Shape.UNKNOWN_SIZE, network.features()));
      var conditions = tf.withName(CONDITION).placeholder(TFloat32.class, shape);
      var encoded = network.encode(tf.withSubScope("encode"), conditions);
      var zeros = tf.zerosLike(tf.slice(encoded, tf.array(0, 0), tf.array(-1, 1)));
      var x0 = tf.tile(zeros, tf.array(1, network.dimensions()));
      Velocity velocity = network.field(tf, named(tf, weights)).given(encoded);
      FlowPath path = solver.solve(tf, velocity, x0);
      tf.withName(TARGET)
          .identity(network.toTarget(tf.withSubScope("decode"), encoded, path.end()));
      tf.withName(SCORE).identity(path.sDot(tf));
      return graph.toGraphDef();
    }
  }

  /** Names each weight's node, so that it can be found in a stored model. */
  private static Weights named(Ops tf, Map<String, float[]> weights) {
    return (name, shape, bound) ->
        Weights.frozen(tf.withName(name), weights).declare(name, shape, bound);
  }

  static NodeDef condition(GraphDef graph) {
    return graph.getNodeList().stream()
        .filter(node -> node.getName().equals(CONDITION))
        .findFirst()
        .orElseThrow();
  }

  static int features(GraphDef graph) {
    return (int) condition(graph).getAttrOrThrow("shape").getShape().getDim(1).getSize();
  }
}
