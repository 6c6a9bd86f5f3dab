package io.diflo.model.device;

import static org.tensorflow.internal.c_api.global.tensorflow.TF_AllocateTensor;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_DeleteTensor;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_FLOAT;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_GraphImportGraphDef;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_GraphOperationByName;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_SessionRun;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_SetConfig;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_TensorByteSize;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_TensorData;

import com.google.protobuf.InvalidProtocolBufferException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;
import org.jspecify.annotations.Nullable;
import org.tensorflow.internal.c_api.TF_Buffer;
import org.tensorflow.internal.c_api.TF_Graph;
import org.tensorflow.internal.c_api.TF_ImportGraphDefOptions;
import org.tensorflow.internal.c_api.TF_Operation;
import org.tensorflow.internal.c_api.TF_Output;
import org.tensorflow.internal.c_api.TF_Session;
import org.tensorflow.internal.c_api.TF_SessionOptions;
import org.tensorflow.internal.c_api.TF_Status;
import org.tensorflow.internal.c_api.TF_Tensor;
import org.tensorflow.proto.ConfigProto;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.proto.RunMetadata;

/**
 * A graph as a function from rows of floats to arrays of floats, through TensorFlow's C API. Its
 * arguments are laid out once, where Java's {@code Session} builds and registers them for every
 * call. It holds native memory until it is closed, and takes one call at a time.
 */
public final class GraphCall implements AutoCloseable {
  /** Newest first, the order in which they can be freed. */
  private final Deque<Pointer> owned = new ArrayDeque<>();

  private final int columns;
  private final int outputCount;
  private final TF_Status status;
  private final TF_Session session;
  private final TF_Output input;
  private final TF_Output outputs;
  private final PointerPointer<TF_Tensor> fed;
  private final PointerPointer<TF_Tensor> fetched;

  /**
   * Loads the graph. All that the outputs do not need is pruned.
   *
   * @param input the name of a float placeholder, [rows, {@code columns}]
   * @param outputs the names of float nodes
   */
  public GraphCall(
      GraphDef definition, ConfigProto config, String input, int columns, List<String> outputs) {
    this.columns = columns;
    outputCount = outputs.size();
    try {
      status = own(TF_Status.newStatus());
      TF_Graph graph = imported(definition);
      this.input = endpoints(graph, List.of(input));
      this.outputs = endpoints(graph, outputs);
      fed = own(new PointerPointer<>(1));
      fetched = own(new PointerPointer<>(outputCount));
      session = open(graph, config);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  public int columns() {
    return columns;
  }

  /** The values of each output, row by row. */
  public float[][] run(List<float[]> rows) {
    return call(rows, null, null);
  }

  /** Runs the graph on a row of zeros, to find the device of its matrix products. */
  public Placement placement() {
    try (TF_Buffer options = TF_Buffer.newBufferFromString(Placement.TRACE);
        TF_Buffer metadata = TF_Buffer.newBuffer()) {
      call(List.of(new float[columns]), options, metadata);
      return Placement.of(RunMetadata.parseFrom(metadata.dataAsByteBuffer()));
    } catch (InvalidProtocolBufferException e) {
      throw new UncheckedIOException(e);
    }
  }

  private synchronized float[][] call(
      List<float[]> rows, @Nullable TF_Buffer options, @Nullable TF_Buffer metadata) {
    if (owned.isEmpty()) {
      throw new IllegalStateException("the session is closed");
    }
    long[] shape = {rows.size(), columns};
    TF_Tensor batch = TF_AllocateTensor(TF_FLOAT, shape, 2, shape[0] * shape[1] * Float.BYTES);
    try {
      fill(batch, rows);
      fed.put(0, batch);
      TF_SessionRun(
          session,
          options,
          input,
          fed,
          1,
          outputs,
          fetched,
          outputCount,
          null,
          0,
          metadata,
          status);
      status.throwExceptionIfNotOK();
    } finally {
      TF_DeleteTensor(batch);
    }
    float[][] values = new float[outputCount][];
    for (int i = 0; i < outputCount; i++) {
      values[i] = copyAndDelete(new TF_Tensor(fetched.get(i)));
    }
    return values;
  }

  private void fill(TF_Tensor batch, List<float[]> rows) {
    FloatPointer data = new FloatPointer(TF_TensorData(batch));
    long offset = 0;
    for (float[] row : rows) {
      // The copy has no bounds check: a longer row would corrupt native memory.
      if (row.length != columns) {
        throw new IllegalArgumentException("a row has " + row.length + " values, not " + columns);
      }
      data.position(offset).put(row);
      offset += columns;
    }
  }

  private static float[] copyAndDelete(TF_Tensor tensor) {
    try {
      float[] values = new float[Math.toIntExact(TF_TensorByteSize(tensor) / Float.BYTES)];
      if (values.length > 0) {
        new FloatPointer(TF_TensorData(tensor)).get(values);
      }
      return values;
    } finally {
      TF_DeleteTensor(tensor);
    }
  }

  private TF_Graph imported(GraphDef definition) {
    TF_Graph graph = own(TF_Graph.newGraph());
    try (TF_Buffer bytes = TF_Buffer.newBufferFromString(definition);
        var options = TF_ImportGraphDefOptions.newImportGraphDefOptions()) {
      TF_GraphImportGraphDef(graph, bytes, options, status);
    }
    status.throwExceptionIfNotOK();
    return graph;
  }

  private TF_Output endpoints(TF_Graph graph, List<String> names) {
    TF_Output endpoints = own(new TF_Output(names.size()));
    for (int i = 0; i < names.size(); i++) {
      TF_Operation node = TF_GraphOperationByName(graph, names.get(i));
      if (node == null) {
        throw new IllegalArgumentException("the graph has no node " + names.get(i));
      }
      endpoints.position(i).oper(node).index(0);
    }
    return endpoints.position(0);
  }

  private TF_Session open(TF_Graph graph, ConfigProto config) {
    TF_SessionOptions options = own(TF_SessionOptions.newSessionOptions());
    try (BytePointer bytes = new BytePointer(config.toByteArray())) {
      TF_SetConfig(options, bytes, bytes.capacity(), status);
    }
    status.throwExceptionIfNotOK();
    TF_Session opened = TF_Session.newSession(graph, options, status);
    status.throwExceptionIfNotOK();
    return own(opened);
  }

  private <P extends Pointer> P own(P pointer) {
    owned.push(pointer);
    return pointer;
  }

  /** Waits for the call in progress. */
  @Override
  public synchronized void close() {
    while (!owned.isEmpty()) {
      owned.pop().close();
    }
    NativeHeap.trim();
  }
}
