package io.diflo.model.trainer;

import static io.diflo.model.Graphs.evaluate;
import static io.diflo.model.Graphs.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.model.flow.GaussianBase;
import io.diflo.model.flow.Mlp;
import io.diflo.model.flow.VectorField;
import io.diflo.model.flow.Weights;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tensorflow.Operand;
import org.tensorflow.ndarray.buffer.DataBuffers;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

class ObjectiveTest {
  private static float[] terms(Objective objective, float[] u, float[] v, float[] w) {
    return evaluate(
        tf -> {
          Objective.Terms loss = objective.loss(tf, row(tf, u), row(tf, v), row(tf, w));
          return tf.stack(List.of(loss.flow(), loss.repel(), loss.curve(), loss.total()));
        });
  }

  @Test
  void matchesTheEquationsWorkedByHand() {
    // ‖u − v‖ = 4 and ‖u − w‖ = 5; the cosines are 3/5 and 0.
    float[] terms =
        terms(
            new Objective(new Hinge(0.5, 3), new Hinge(2, 0.9), 0),
            new float[] {3, 0},
            new float[] {3, 4},
            new float[] {0, 4});
    assertThat(terms).containsExactly(new float[] {8, 2, 0.3f, 9.6f}, within(1e-5f));
  }

  @Test
  void theHingesRestOnceTheirMarginsAreMet() {
    float[] u = {1, 0};
    assertThat(
            terms(new Objective(new Hinge(1, 1), new Hinge(1, 0.9), 0), u, u, new float[] {-1, 0}))
        .containsOnly(0f);
  }

  @Test
  void theHingesSeeOnlyTheSpareDimensions() {
    float[] terms =
        terms(
            new Objective(new Hinge(1, 3), new Hinge(1, 0.9), 2),
            new float[] {7, 3, 0},
            new float[] {7, 3, 4},
            new float[] {-50, 0, 4});
    assertThat(terms)
        .containsExactly(new float[] {16f / 3, 2, 0.3f, 16f / 3 + 2.3f}, within(1e-5f));
  }

  /** The whole loss through a small field, with one weight moved by {@code shift}. */
  private static Operand<TFloat32> loss(
      Ops tf, Map<String, Operand<TFloat32>> weights, String moved, int index, float shift) {
    var random = new SplittableRandom(3);
    Weights parameters =
        (name, shape, bound) -> {
          float[] values = new float[(int) shape.size()];
          for (int i = 0; i < values.length; i++) {
            values[i] =
                (float) random.nextDouble(-1, 1) + (name.equals(moved) && i == index ? shift : 0);
          }
          return weights.computeIfAbsent(name, n -> tf.constant(shape, DataBuffers.of(values)));
        };
    VectorField field =
        new GaussianBase(0.5).plus(tf, new Mlp(4, 2, false).field(tf, parameters, 2, 3));
    var coupling = Coupling.of(tf, row(tf, 0.3f, -1, 0.8f), row(tf, 0.5f, 0, 0), row(tf, 0.4f));
    var v = coupling.velocityOf(field.given(row(tf, 0.2f, -0.7f)));
    var w = coupling.velocityOf(field.given(row(tf, 1.5f, 0.6f)));
    // Margins this wide keep both hinges away from their kinks.
    return new Objective(new Hinge(0.7, 9), new Hinge(1.3, 3), 2)
        .loss(tf, coupling.u(), v, w)
        .total();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "state",
        "time",
        "condition_weights",
        "layer1_weights",
        "layer1_bias",
        "layer2_weights"
      })
  void gradientsMatchFiniteDifferences(String name) {
    float[] gradient =
        evaluate(
            tf -> {
              Map<String, Operand<TFloat32>> weights = new HashMap<>();
              var total = loss(tf, weights, name, 0, 0);
              return tf.gradients(total, List.of(weights.get(name))).dy(0);
            });
    float h = 0.01f;
    for (int i = 0; i < 4; i++) {
      int index = i;
      float above = evaluate(tf -> loss(tf, new HashMap<>(), name, index, h))[0];
      float below = evaluate(tf -> loss(tf, new HashMap<>(), name, index, -h))[0];
      assertThat(gradient[i]).isNotZero().isCloseTo((above - below) / (2 * h), within(1e-3f));
    }
  }

  @Test
  void pgdWalksToTheCornerOfTheBallWhereTheErrorIsLargest() {
    float[] negative =
        evaluate(
            tf -> {
              // With v = c and u = (1, −1), the error grows away from (1, −1).
              VectorField field = c -> (x, t) -> tf.identity(c);
              var coupling = Coupling.of(tf, row(tf, 0, 0), row(tf, 1, -1), row(tf, 0.5f));
              return new Pgd(0.3, 3).mine(tf, field, coupling, row(tf, 0.5f, 0), c -> c);
            });
    assertThat(negative).containsExactly(new float[] {0.2f, 0.3f}, within(1e-6f));
  }
}
