package io.diflo.model.flow;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.proto.NodeDef;

/**
 * Rewrites a {@link SolveGraph} into fewer ops, with the same results up to float rounding. Fewer
 * ops are faster: for one window dispatch dominates, and for a batch each op is a pass over memory.
 *
 * <p>The rewrite runs when a graph is loaded, so it applies to every stored model. TensorFlow then
 * folds the new constants, fuses each matrix product with its bias, and prunes the unused nodes.
 */
public final class Folding {
  private static final AttrValue FLOAT = AttrValue.newBuilder().setType(DataType.DT_FLOAT).build();

  private final Map<String, NodeDef> nodes = new LinkedHashMap<>();

  private Folding(GraphDef graph) {
    graph.getNodeList().forEach(node -> nodes.put(node.getName(), node));
  }

  public static GraphDef of(GraphDef graph) {
    Folding folding = new Folding(graph);
    for (NodeDef node : graph.getNodeList()) {
      switch (node.getOp()) {
        case "Mul" -> folding.silu(node);
        case "Add" -> {
          folding.centringAsBias(node);
          folding.mergeLayers(node.getName());
          folding.timeAsBias(node);
          folding.eulerStep(node);
          folding.dropZeroStart(node.getName(), 0);
        }
        case "BiasAdd" -> folding.mergeLayers(node.getName());
        case "Sub" -> folding.dropZeroStart(node.getName(), 1);
        default -> {}
      }
    }
    return graph.toBuilder().clearNode().addAllNode(folding.nodes.values()).build();
  }

  /** Fuses h·σ(h). TensorFlow has no SiLU op, but SoftplusGrad(g, h) computes g·σ(h). */
  private void silu(NodeDef product) {
    String h = product.getInput(0);
    if (input(product, 1, "Sigmoid").filter(sigmoid -> sigmoid.getInput(0).equals(h)).isPresent()) {
      put(product.getName(), "SoftplusGrad", h, h);
    }
  }

  /** (x − origin)·M + offset becomes x·M + (offset − origin·M). */
  private void centringAsBias(NodeDef sum) {
    Optional<NodeDef> product = input(sum, 0, "MatMul");
    Optional<NodeDef> centred = product.flatMap(node -> input(node, 0, "Sub"));
    if (centred.flatMap(node -> input(node, 1, "Const")).isPresent()
        && input(sum, 1, "Const").isPresent()) {
      String matrix = product.orElseThrow().getInput(1);
      String shift = add("MatMul", centred.orElseThrow().getInput(1), matrix);
      String bias = vector(add("Sub", sum.getInput(1), shift));
      put(sum.getName(), "BiasAdd", add("MatMul", centred.get().getInput(0), matrix), bias);
    }
  }

  /** (x·A + a)·B + b becomes x·AB + (a·B + b), so that no solve whitens its condition. */
  private void mergeLayers(String name) {
    NodeDef outer = Objects.requireNonNull(nodes.get(name));
    Optional<NodeDef> second = input(outer, 0, "MatMul");
    Optional<NodeDef> inner = second.flatMap(node -> input(node, 0, "BiasAdd"));
    Optional<NodeDef> first = inner.flatMap(node -> input(node, 0, "MatMul"));
    Optional<NodeDef> offset = inner.flatMap(node -> input(node, 1, "Squeeze"));
    if (outer.getOp().equals("BiasAdd") && first.isPresent() && offset.isPresent()) {
      String matrix = second.orElseThrow().getInput(1);
      String merged = add("MatMul", first.get().getInput(1), matrix);
      String shift = add("MatMul", offset.get().getInput(0), matrix);
      String bias = vector(add("Add", shift, outer.getInput(1)));
      put(name, "BiasAdd", add("MatMul", first.get().getInput(0), merged), bias);
    }
  }

  /** (c + τ·T) + x·W becomes c + (x·W + τ·T), where τ is the one row of a step's time features. */
  private void timeAsBias(NodeDef sum) {
    Optional<NodeDef> timed = input(sum, 0, "Add");
    Optional<NodeDef> time = timed.flatMap(node -> input(node, 1, "MatMul"));
    Optional<NodeDef> state = input(sum, 1, "MatMul");
    if (time.flatMap(node -> input(node, 0, "ConcatV2")).isEmpty() || state.isEmpty()) {
      return;
    }
    String bias = vector(time.orElseThrow().getName());
    String condition = timed.orElseThrow().getInput(0);
    if (isZeroStart(state.get(), 0)) {
      put(sum.getName(), "BiasAdd", condition, bias);
    } else {
      put(sum.getName(), "Add", add("BiasAdd", sum.getInput(1), bias), condition);
    }
  }

  /**
   * x + (x·g + (a·W + b))·h becomes x·(1 + g·h) + (a·hW + hb), where g is the base field's gain.
   */
  private void eulerStep(NodeDef sum) {
    String x = sum.getInput(0);
    Optional<NodeDef> move = input(sum, 1, "Mul");
    Optional<NodeDef> velocity = move.flatMap(node -> input(node, 0, "Add"));
    Optional<NodeDef> base =
        velocity.flatMap(node -> input(node, 0, "Mul")).filter(node -> node.getInput(0).equals(x));
    Optional<NodeDef> learned = velocity.flatMap(node -> input(node, 1, "BiasAdd"));
    Optional<NodeDef> product = learned.flatMap(node -> input(node, 0, "MatMul"));
    if (base.isEmpty() || product.isEmpty()) {
      return;
    }
    String h = move.orElseThrow().getInput(1);
    String gain = add("Squeeze", base.get().getInput(1));
    String kept = add("Mul", x, add("Add", add("OnesLike", h), add("Mul", gain, h)));
    String weights = add("Mul", product.get().getInput(1), h);
    String bias = add("Mul", learned.orElseThrow().getInput(1), h);
    String moved = add("BiasAdd", add("MatMul", product.get().getInput(0), weights), bias);
    if (isZeroStart(sum, 0)) {
      put(sum.getName(), "Identity", moved);
    } else {
      put(sum.getName(), "Add", moved, kept);
    }
  }

  /** Simplifies a sum or difference whose input {@code index} is x₀ = 0. */
  private void dropZeroStart(String name, int index) {
    NodeDef node = Objects.requireNonNull(nodes.get(name));
    if (node.getInputCount() == 2 && isZeroStart(node, index)) {
      put(name, "Identity", node.getInput(1 - index));
    }
  }

  private boolean isZeroStart(NodeDef node, int index) {
    return input(node, index, "Tile").flatMap(tile -> input(tile, 0, "ZerosLike")).isPresent();
  }

  /** The node that produces input {@code index}, if its op is {@code op}. */
  private Optional<NodeDef> input(NodeDef node, int index, String op) {
    return Optional.ofNullable(nodes.get(node.getInput(index)))
        .filter(source -> source.getOp().equals(op));
  }

  /** The one row of a matrix, as a bias needs it. */
  private String vector(String row) {
    String name = add("Squeeze", row);
    var firstAxis =
        AttrValue.newBuilder().setList(AttrValue.ListValue.newBuilder().addI(0)).build();
    nodes.computeIfPresent(
        name, (key, node) -> node.toBuilder().putAttr("squeeze_dims", firstAxis).build());
    return name;
  }

  /** Returns the name of the new node. */
  private String add(String op, String... inputs) {
    String name = "folded_" + nodes.size();
    put(name, op, inputs);
    return name;
  }

  private void put(String name, String op, String... inputs) {
    var node = NodeDef.newBuilder().setName(name).setOp(op).addAllInput(List.of(inputs));
    nodes.put(name, node.putAttr("T", FLOAT).build());
  }
}
