package io.diflo.model.flow;

import java.util.Collections;
import java.util.List;
import org.tensorflow.ConcreteFunction;
import org.tensorflow.Graph;
import org.tensorflow.Signature;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.FunctionDef;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.proto.NameAttrList;

/** Wraps a {@link SolveGraph} for XLA, which compiles it to native code for each batch size. */
final class XlaCompilation {
  private static final String CALL = "compiled";
  private static final AttrValue TRUE = AttrValue.newBuilder().setB(true).build();
  private static final AttrValue FLOAT = AttrValue.newBuilder().setType(DataType.DT_FLOAT).build();

  private XlaCompilation() {}

  /** A graph that computes {@code outputs} in one call of a must-compile function. */
  static GraphDef of(GraphDef graph, List<String> outputs) {
    FunctionDef function = asFunction(graph, outputs);
    var name = NameAttrList.newBuilder().setName(function.getSignature().getName());
    GraphDef.Builder calling = GraphDef.newBuilder().setVersions(graph.getVersions());
    calling.getLibraryBuilder().addFunction(function);
    calling.addNode(SolveGraph.condition(graph));
    calling
        .addNodeBuilder()
        .setName(CALL)
        .setOp("PartitionedCall")
        .addInput(SolveGraph.CONDITION)
        .putAttr("f", AttrValue.newBuilder().setFunc(name).build())
        .putAttr("Tin", floats(1))
        .putAttr("Tout", floats(outputs.size()))
        .putAttr("_XlaMustCompile", TRUE);
    for (int i = 0; i < outputs.size(); i++) {
      var output = calling.addNodeBuilder().setName(outputs.get(i)).setOp("Identity");
      output.addInput(CALL + ":" + i).putAttr("T", FLOAT);
    }
    return calling.build();
  }

  private static FunctionDef asFunction(GraphDef definition, List<String> outputs) {
    try (Graph graph = new Graph()) {
      graph.importGraphDef(definition);
      Signature.Builder signature = Signature.builder();
      signature.input(SolveGraph.CONDITION, graph.outputOrThrow(SolveGraph.CONDITION));
      outputs.forEach(name -> signature.output(name, graph.outputOrThrow(name)));
      try (ConcreteFunction function = ConcreteFunction.create(signature.build(), graph)) {
        return function.getFunctionDef().toBuilder()
            .putAttr("_XlaMustCompile", TRUE)
            .putAttr("_noinline", TRUE)
            .build();
      }
    }
  }

  private static AttrValue floats(int count) {
    var types = AttrValue.ListValue.newBuilder();
    types.addAllType(Collections.nCopies(count, DataType.DT_FLOAT));
    return AttrValue.newBuilder().setList(types).build();
  }
}
