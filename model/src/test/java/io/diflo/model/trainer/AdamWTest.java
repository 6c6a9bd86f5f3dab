package io.diflo.model.trainer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.model.device.Device;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tensorflow.Graph;
import org.tensorflow.Session;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Op;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

class AdamWTest {
  @Test
  void takesTheStepsOfTheTextbookWithClippingAndDecay() {
    double rate = 0.1;
    double[] weights = {3, -0.2};
    double[] mean = new double[2];
    double[] variance = new double[2];
    try (Graph graph = new Graph()) {
      Ops tf = Ops.create(graph);
      var variables = new Variables(tf, 0, Map.of("w", new float[] {3, -0.2f}));
      // The gradient of this loss is the weights themselves.
      var loss = tf.nn.l2Loss(variables.declare("w", Shape.of(2), 0));
      var count = tf.placeholder(TFloat32.class);
      var gradients = variables.gradientsOf(loss);
      Op update =
          new AdamW(0.5, 0.95, 2.5)
              .update(tf, gradients, variables, tf.constant((float) rate), count)
              .get(0);
      try (Session session = new Session(graph, Device.CPU.forTraining())) {
        for (int step = 1; step <= 5; step++) {
          try (var number = TFloat32.scalarOf(step)) {
            session.runner().feed(count, number).addTarget(update).run().close();
          }
          double clip = Math.min(1, 2.5 / Math.hypot(weights[0], weights[1]));
          for (int i = 0; i < 2; i++) {
            double gradient = clip * weights[i];
            mean[i] = 0.9 * mean[i] + 0.1 * gradient;
            variance[i] = 0.95 * variance[i] + 0.05 * gradient * gradient;
            double deviation = Math.sqrt(variance[i] / (1 - Math.pow(0.95, step)));
            weights[i] -=
                rate * (0.5 * weights[i] + mean[i] / (1 - Math.pow(0.9, step)) / deviation);
          }
        }
        assertThat(variables.read(session).get("w"))
            .containsExactly(new float[] {(float) weights[0], (float) weights[1]}, within(1e-4f));
      }
    }
  }

  @Test
  void theRateWarmsUpAndThenFollowsACosine() {
    var schedule = new Schedule(110, 10, 2);
    assertThat(IntStream.of(0, 4, 9, 10, 60, 110).mapToDouble(schedule::rateAt).toArray())
        .containsExactly(new double[] {0.2, 1, 2, 2, 1, 0}, within(1e-12));
  }
}
