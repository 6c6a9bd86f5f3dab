package io.diflo.paper.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.model.device.Device;
import io.diflo.model.flow.Matrix;
import io.diflo.model.flow.Weights;
import io.diflo.paper.experiment.PredictionMetrics;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.tensorflow.Graph;
import org.tensorflow.Operand;
import org.tensorflow.Result;
import org.tensorflow.Session;
import org.tensorflow.ndarray.buffer.DataBuffers;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

class UNetTest {
  private static final UNet ATTENDING =
      new UNet(
          8,
          3,
          new UNet.Body(List.of(4, 4, 8), 1, 8),
          new UNet.Conditioning(false, 2, 1),
          true,
          Optional.empty());

  /** v at x = 0.3 everywhere, under conditions that are each of one grey. */
  private static float[] velocities(UNet network, float time, float... greys) {
    var random = new SplittableRandom(1);
    return evaluate(
        tf -> {
          Weights drawn =
              (name, shape, bound) -> {
                float[] values = new float[(int) shape.size()];
                for (int i = 0; i < values.length; i++) {
                  values[i] = (float) (bound * random.nextDouble(-2, 2));
                }
                return tf.constant(shape, DataBuffers.of(values));
              };
          var c =
              tf.tile(
                  tf.reshape(tf.constant(greys), tf.array(-1, 1)), tf.array(1, network.features()));
          var x = tf.fill(tf.array(greys.length, network.dimensions()), tf.constant(0.3f));
          return network.field(tf, drawn).given(c).at(x, tf.constant(new float[][] {{time}}));
        });
  }

  private static float[] evaluate(Function<Ops, Operand<TFloat32>> build) {
    try (Graph graph = new Graph()) {
      Operand<TFloat32> output = build.apply(Ops.create(graph));
      try (Session session = new Session(graph, Device.CPU.forSolving());
          Result result = session.runner().fetch(output).run()) {
        return Matrix.values(result.get(0));
      }
    }
  }

  @Test
  void theConditionGetsInByAttentionAndTheTimeByFilm() {
    float[] v = velocities(ATTENDING, 0.2f, 1);
    assertThat(v).hasSize(8 * 8 * 4);
    assertThat(PredictionMetrics.squaredError(v, velocities(ATTENDING, 0.2f, -1)))
        .isGreaterThan(1e-5);
    assertThat(PredictionMetrics.squaredError(v, velocities(ATTENDING, 0.7f, 1)))
        .isGreaterThan(1e-5);
  }

  @Test
  void theRowsOfABatchDoNotMix() {
    assertThat(Arrays.copyOf(velocities(ATTENDING, 0.2f, 1, -1), ATTENDING.dimensions()))
        .containsExactly(velocities(ATTENDING, 0.2f, 1), within(1e-3f));
  }

  @Test
  void theUnconditionalNetworkIsBlindToItsCondition() {
    assertThat(velocities(ATTENDING.unconditional(), 0.2f, 1))
        .isEqualTo(velocities(ATTENDING.unconditional(), 0.2f, -1));
  }
}
