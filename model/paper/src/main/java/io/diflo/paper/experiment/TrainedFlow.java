package io.diflo.paper.experiment;

import io.diflo.model.device.Device;
import io.diflo.model.device.GraphCall;
import io.diflo.model.flow.Network;
import io.diflo.model.flow.VectorField;
import io.diflo.model.flow.Weights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.tensorflow.Graph;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Placeholder;
import org.tensorflow.proto.ConfigProto;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.types.TFloat32;

/** A trained field, on which {@link Readout}s can be evaluated. */
public record TrainedFlow(Network network, Map<String, float[]> weights, Device device) {
  private static final int MAX_BATCH = 256;
  private static final int VALUES_PER_BATCH = 1 << 14;
  private static final int MIN_GPU_BATCH = 64;
  private static final String INPUT = "input";
  private static final String OUTPUT = "output";

  /** One row for each condition. The noise depends on {@code seed} and the row's number alone. */
  public List<float[]> read(Readout readout, List<float[]> conditions, long seed) {
    try (Reader reader = open(readout)) {
      return reader.read(conditions, new SplittableRandom(seed));
    }
  }

  Reader open(Readout readout) {
    return new Reader(readout);
  }

  /** A readout's graph, loaded on the device. It holds native memory until it is closed. */
  final class Reader implements AutoCloseable {
    private final int columns = network.features() + 2 * network.dimensions();
    private final GraphCall call;
    private final boolean onGpu;

    private Reader(Readout readout) {
      ConfigProto config = device.forSolving();
      call = new GraphCall(graphOf(readout), config, INPUT, columns, List.of(OUTPUT));
      try {
        onGpu = device.confirm(call.placement()).isGpu();
      } catch (RuntimeException e) {
        call.close();
        throw e;
      }
    }

    List<float[]> read(List<float[]> conditions, RandomGenerator random) {
      List<float[]> rows = new ArrayList<>();
      while (rows.size() < conditions.size()) {
        int end = Math.min(conditions.size(), rows.size() + batchSize());
        List<float[]> batch =
            conditions.subList(rows.size(), end).stream().map(c -> withNoise(c, random)).toList();
        float[] flat = call.run(batch)[0];
        int width = flat.length / batch.size();
        for (int i = 0; i < batch.size(); i++) {
          rows.add(Arrays.copyOfRange(flat, i * width, (i + 1) * width));
        }
      }
      return rows;
    }

    /** A CPU is fastest on a batch that stays in its cache. */
    int batchSize() {
      int least = onGpu ? MIN_GPU_BATCH : 1;
      return Math.max(least, Math.min(MAX_BATCH, VALUES_PER_BATCH / network.dimensions()));
    }

    @Override
    public void close() {
      call.close();
    }

    private float[] withNoise(float[] condition, RandomGenerator random) {
      float[] row = Arrays.copyOf(condition, columns);
      for (int i = network.features(); i < columns; i++) {
        row[i] = (float) random.nextGaussian();
      }
      return row;
    }

    /** A row of the input is a condition, its noise and its probe, so one transfer carries all. */
    private GraphDef graphOf(Readout readout) {
      try (Graph graph = new Graph()) {
        Ops tf = Ops.create(graph);
        var shape = Placeholder.shape(Shape.of(Shape.UNKNOWN_SIZE, columns));
        var input = tf.withName(INPUT).placeholder(TFloat32.class, shape);
        int features = network.features();
        int dimensions = network.dimensions();
        var inputs =
            new Readout.Inputs(
                tf.slice(input, tf.array(0, 0), tf.array(-1, features)),
                tf.slice(input, tf.array(0, features), tf.array(-1, dimensions)),
                tf.slice(input, tf.array(0, features + dimensions), tf.array(-1, dimensions)));
        VectorField field = network.field(tf, Weights.frozen(tf, weights));
        tf.withName(OUTPUT).identity(readout.build(tf, network, field, inputs));
        return graph.toGraphDef();
      }
    }
  }
}
