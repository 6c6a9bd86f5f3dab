package io.diflo.paper.experiment;

import io.diflo.model.device.Device;
import io.diflo.model.device.Placement;
import io.diflo.model.flow.Matrix;
import io.diflo.model.flow.Network;
import io.diflo.model.flow.Weights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.tensorflow.Graph;
import org.tensorflow.Operand;
import org.tensorflow.Result;
import org.tensorflow.Session;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Placeholder;
import org.tensorflow.proto.ConfigProto;
import org.tensorflow.types.TFloat32;

/** A trained field, ready to be read. */
public record TrainedFlow(Network network, Map<String, float[]> weights, Device device) {
  private static final int MAX_BATCH = 256;
  private static final int VALUES_PER_BATCH = 1 << 14;
  private static final int MIN_GPU_BATCH = 64;

  /** One row for each condition. The noise depends on {@code seed} and the row's number alone. */
  public List<float[]> read(Readout readout, List<float[]> conditions, long seed) {
    try (Reader reader = open(readout)) {
      return reader.read(conditions, new SplittableRandom(seed));
    }
  }

  public Reader open(Readout readout) {
    return new Reader(readout);
  }

  /** A readout's graph on the device: one tensor goes in, and one comes out. */
  public final class Reader implements AutoCloseable {
    private final ConfigProto config = device.forSolving();
    private final Graph graph = new Graph();
    private final int columns = network.features() + 2 * network.dimensions();
    private final Operand<TFloat32> input;
    private final Operand<TFloat32> output;
    private final Session session;
    private Optional<Placement> placement = Optional.empty();

    private Reader(Readout readout) {
      Ops tf = Ops.create(graph);
      input =
          tf.placeholder(TFloat32.class, Placeholder.shape(Shape.of(Shape.UNKNOWN_SIZE, columns)));
      int features = network.features();
      int dimensions = network.dimensions();
      var inputs =
          new Readout.Inputs(
              tf.slice(input, tf.array(0, 0), tf.array(-1, features)),
              tf.slice(input, tf.array(0, features), tf.array(-1, dimensions)),
              tf.slice(input, tf.array(0, features + dimensions), tf.array(-1, dimensions)));
      output = readout.build(tf, network, network.field(tf, Weights.frozen(tf, weights)), inputs);
      session = new Session(graph, config);
    }

    public List<float[]> read(List<float[]> conditions, RandomGenerator random) {
      List<float[]> rows = new ArrayList<>();
      while (rows.size() < conditions.size()) {
        int end = Math.min(conditions.size(), rows.size() + batchSize());
        List<float[]> batch =
            conditions.subList(rows.size(), end).stream().map(c -> withNoise(c, random)).toList();
        float[] flat = run(batch);
        int width = flat.length / batch.size();
        for (int i = 0; i < batch.size(); i++) {
          rows.add(Arrays.copyOfRange(flat, i * width, (i + 1) * width));
        }
      }
      return rows;
    }

    /** A CPU is fastest on a batch that stays in its cache. */
    public int batchSize() {
      int least = placement.filter(Placement::isGpu).isPresent() ? MIN_GPU_BATCH : 1;
      return Math.max(least, Math.min(MAX_BATCH, VALUES_PER_BATCH / network.dimensions()));
    }

    @Override
    public void close() {
      session.close();
      graph.close();
    }

    private float[] withNoise(float[] condition, RandomGenerator random) {
      float[] row = Arrays.copyOf(condition, columns);
      for (int i = network.features(); i < columns; i++) {
        row[i] = (float) random.nextGaussian();
      }
      return row;
    }

    private float[] run(List<float[]> batch) {
      try (TFloat32 tensor = Matrix.tensor(batch, columns)) {
        Session.Runner runner = session.runner().feed(input, tensor).fetch(output);
        try (Result result = placement.isPresent() ? runner.run() : Placement.trace(runner)) {
          if (placement.isEmpty()) {
            placement = Optional.of(device.confirm(Placement.of(result)));
          }
          return Matrix.values(result.get(0));
        }
      }
    }
  }
}
