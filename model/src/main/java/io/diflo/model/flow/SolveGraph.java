package io.diflo.model.flow;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.tensorflow.Graph;
import org.tensorflow.Operand;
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

  /** Outputs of a model that has residuals, as {@link Residuals} describes them. */
  public static final String RESIDUALS = "residuals";

  public static final String DEVIATIONS = "deviations";

  /**
   * An output, [batch, {@link #SAMPLE_COUNT} × targets]: where the paths from fixed noise end,
   * times the spread of a {@link Prediction}.
   */
  public static final String SAMPLES = "samples";

  public static final int SAMPLE_COUNT = 16;

  /** Adds the ops of the residuals, given the features that the field does not read. */
  @FunctionalInterface
  public interface ResidualOps {
    ResidualOutputs of(Ops tf, Operand<TFloat32> features);
  }

  /** Each [batch, scores × channels]. */
  public record ResidualOutputs(Operand<TFloat32> values, Operand<TFloat32> deviations) {}

  /** Adds the ops that make the published prediction from the field's features and the flow's. */
  @FunctionalInterface
  public interface PredictionOps {
    PredictionOps FLOW_ALONE = (tf, features, flow) -> new Prediction(flow, tf.onesLike(flow));

    Prediction of(Ops tf, Operand<TFloat32> features, Operand<TFloat32> flow);
  }

  /**
   * Each [batch, targets].
   *
   * @param spread how uncertain each target is, up to a factor that calibration finds
   */
  public record Prediction(Operand<TFloat32> target, Operand<TFloat32> spread) {}

  private SolveGraph() {}

  /** The solve alone. */
  public static GraphDef of(Network network, Map<String, float[]> weights, Solver solver) {
    return of(
        network, weights, solver, network.features(), PredictionOps.FLOW_ALONE, Optional.empty());
  }

  /**
   * The solve on the first of {@code features}, and the residuals on the rest. Every solve starts
   * from x₀ = 0, so that a score depends on its condition alone.
   */
  public static GraphDef of(
      Network network,
      Map<String, float[]> weights,
      Solver solver,
      int features,
      PredictionOps prediction,
      Optional<ResidualOps> residuals) {
    try (Graph graph = new Graph()) {
      Ops tf = Ops.create(graph);
      var shape = Placeholder.shape(Shape.of(Shape.UNKNOWN_SIZE, features));
      var conditions = tf.withName(CONDITION).placeholder(TFloat32.class, shape);
      if (residuals.isPresent()) {
        var rest = tf.slice(conditions, tf.array(0, network.features()), tf.array(-1, -1));
        ResidualOutputs outputs = residuals.get().of(tf.withSubScope("residual"), rest);
        tf.withName(RESIDUALS).identity(outputs.values());
        tf.withName(DEVIATIONS).identity(outputs.deviations());
      }
      var first = tf.slice(conditions, tf.array(0, 0), tf.array(-1, network.features()));
      var encoded = network.encode(tf.withSubScope("encode"), first);
      var zeros = tf.zerosLike(tf.slice(encoded, tf.array(0, 0), tf.array(-1, 1)));
      var x0 = tf.tile(zeros, tf.array(1, network.dimensions()));
      VectorField field = network.field(tf, Weights.frozen(tf, weights));
      FlowPath path = solver.solve(tf, field.given(encoded), x0);
      var flow = network.toTarget(tf.withSubScope("decode"), encoded, path.end());
      Prediction predicted = prediction.of(tf.withSubScope("predict"), first, flow);
      tf.withName(TARGET).identity(predicted.target());
      tf.withName(SCORE).identity(path.sDot(tf));
      if (network.fixedNoise().length > 0) {
        Ops sampling = tf.withSubScope("sample");
        var ends = samples(sampling, network, field, solver, encoded);
        var spreads = sampling.tile(predicted.spread(), sampling.array(1, SAMPLE_COUNT));
        tf.withName(SAMPLES).identity(sampling.math.mul(ends, spreads));
      }
      return graph.toGraphDef();
    }
  }

  /** Eq. 1: solves each condition from every one of the fixed x₀, in one batch. */
  private static Operand<TFloat32> samples(
      Ops tf, Network network, VectorField field, Solver solver, Operand<TFloat32> encoded) {
    var repeated =
        tf.reshape(tf.tile(encoded, tf.array(1, SAMPLE_COUNT)), tf.array(-1, network.features()));
    var rows =
        tf.concat(
            List.of(tf.slice(tf.shape(encoded), tf.array(0), tf.array(1)), tf.array(1)),
            tf.constant(0));
    var x0 = tf.tile(tf.constant(network.fixedNoise()), rows);
    var ends = solver.solve(tf, field.given(repeated), x0).end();
    return tf.reshape(
        tf.slice(ends, tf.array(0, 0), tf.array(-1, network.targets())),
        tf.array(-1, SAMPLE_COUNT * network.targets()));
  }

  public static boolean has(GraphDef graph, String output) {
    return graph.getNodeList().stream().anyMatch(node -> node.getName().equals(output));
  }

  /** TensorFlow would run no more than this either, but would keep copies of all the rest. */
  static GraphDef prunedTo(GraphDef graph, List<String> outputs) {
    Set<String> needed = new HashSet<>(outputs);
    Deque<NodeDef> kept = new ArrayDeque<>();
    // A graph lists each node after its inputs, and names an input as in "node", "node:1" or
    // "^node".
    for (int i = graph.getNodeCount() - 1; i >= 0; i--) {
      NodeDef node = graph.getNode(i);
      if (needed.contains(node.getName())) {
        kept.addFirst(node);
        node.getInputList().forEach(input -> needed.add(input.replaceAll("^\\^|:\\d+$", "")));
      }
    }
    return graph.toBuilder().clearNode().addAllNode(kept).build();
  }

  static int features(GraphDef graph) {
    NodeDef condition =
        graph.getNodeList().stream()
            .filter(node -> node.getName().equals(CONDITION))
            .findFirst()
            .orElseThrow();
    return (int) condition.getAttrOrThrow("shape").getShape().getDim(1).getSize();
  }
}
