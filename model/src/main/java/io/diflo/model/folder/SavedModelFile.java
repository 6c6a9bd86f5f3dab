package io.diflo.model.folder;

import com.google.protobuf.CodedOutputStream;
import io.diflo.model.flow.Residuals;
import io.diflo.model.flow.SolveGraph;
import io.diflo.model.window.FeatureLayout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.proto.MetaGraphDef;
import org.tensorflow.proto.SavedModel;
import org.tensorflow.proto.SignatureDef;
import org.tensorflow.proto.TensorInfo;
import org.tensorflow.proto.TensorShapeProto;

/** The {@code saved_model.pb} of a solve. Its weights are constants, so it is the whole model. */
final class SavedModelFile {
  private SavedModelFile() {}

  /** The same graph always gives the same bytes, and so the same model id. */
  static byte[] bytes(GraphDef graph, FeatureLayout layout) {
    SignatureDef.Builder signature =
        SignatureDef.newBuilder()
            .setMethodName("tensorflow/serving/predict")
            .putInputs(SolveGraph.CONDITION, batchOf(SolveGraph.CONDITION, layout.features()))
            .putOutputs(SolveGraph.TARGET, batchOf(SolveGraph.TARGET, layout.targets()))
            .putOutputs(SolveGraph.SCORE, batchOf(SolveGraph.SCORE));
    int residuals = Residuals.SCORES.size() * layout.channelCount();
    Stream.of(SolveGraph.RESIDUALS, SolveGraph.DEVIATIONS)
        .filter(name -> SolveGraph.has(graph, name))
        .forEach(name -> signature.putOutputs(name, batchOf(name, residuals)));
    if (SolveGraph.has(graph, SolveGraph.SAMPLES)) {
      signature.putOutputs(
          SolveGraph.SAMPLES,
          batchOf(SolveGraph.SAMPLES, SolveGraph.SAMPLE_COUNT * layout.targets()));
    }
    SavedModel model =
        SavedModel.newBuilder()
            .setSavedModelSchemaVersion(1)
            .addMetaGraphs(
                MetaGraphDef.newBuilder()
                    .setMetaInfoDef(MetaGraphDef.MetaInfoDef.newBuilder().addTags("serve"))
                    .setGraphDef(graph)
                    .putSignatureDef("serving_default", signature.build()))
            .build();
    byte[] bytes = new byte[model.getSerializedSize()];
    CodedOutputStream out = CodedOutputStream.newInstance(bytes);
    out.useDeterministicSerialization();
    try {
      model.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes;
  }

  static GraphDef graph(byte[] bytes) throws IOException {
    return SavedModel.parseFrom(bytes).getMetaGraphs(0).getGraphDef();
  }

  private static TensorInfo batchOf(String name, int... sizes) {
    TensorShapeProto.Builder shape = TensorShapeProto.newBuilder();
    shape.addDimBuilder().setSize(-1);
    for (int size : sizes) {
      shape.addDimBuilder().setSize(size);
    }
    return TensorInfo.newBuilder()
        .setName(name + ":0")
        .setDtype(DataType.DT_FLOAT)
        .setTensorShape(shape)
        .build();
  }
}
