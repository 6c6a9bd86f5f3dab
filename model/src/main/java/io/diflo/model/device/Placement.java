package io.diflo.model.device;

import org.tensorflow.Result;
import org.tensorflow.Session;
import org.tensorflow.proto.NodeDef;
import org.tensorflow.proto.RunMetadata;
import org.tensorflow.proto.RunOptions;

/**
 * Where TensorFlow really ran a graph's products and convolutions, such as {@code CPU:0} or {@code
 * GPU:0}.
 */
public record Placement(String name) {
  static final RunOptions TRACE = RunOptions.newBuilder().setOutputPartitionGraphs(true).build();

  /** Runs {@code runner} in such a way that its result can be given to {@link #of}. */
  public static Result trace(Session.Runner runner) {
    return runner.setOptions(TRACE).runAndFetchMetadata();
  }

  /** Reads the placement off the graphs that TensorFlow executed for {@code result}. */
  public static Placement of(Result result) {
    return of(result.getMetadata().orElseThrow());
  }

  static Placement of(RunMetadata metadata) {
    String device =
        metadata.getPartitionGraphsList().stream()
            .flatMap(partition -> partition.getNodeList().stream())
            .filter(node -> node.getOp().matches(".*(MatMul|Conv2D).*"))
            .map(NodeDef::getDevice)
            .sorted() // CPU before GPU: a field that is partly on the CPU is not on the GPU.
            .findFirst()
            .orElseThrow();
    return new Placement(device.substring(device.lastIndexOf("device:") + "device:".length()));
  }

  public boolean isGpu() {
    return name.startsWith("GPU");
  }

  @Override
  public String toString() {
    return name;
  }
}
