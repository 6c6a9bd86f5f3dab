package io.diflo.paper.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.model.flow.Matrix;
import java.util.function.DoubleBinaryOperator;
import org.junit.jupiter.api.Test;
import org.tensorflow.EagerSession;
import org.tensorflow.op.Ops;

class PatchNormTest {
  private static final int SIDE = 8;

  /** The ascent, for a batch whose pixels have the standard deviations {@code deviation}. */
  private static float[] ascent(DoubleBinaryOperator deviation, DoubleBinaryOperator gradient) {
    float[][] batch = {
      Image.grey(SIDE, (x, y) -> -1).values(),
      Image.grey(SIDE, (x, y) -> -1 + 2 * deviation.applyAsDouble(x, y)).values()
    };
    float[][] gradients = {Image.grey(SIDE, gradient).values()};
    try (EagerSession session = EagerSession.create()) {
      Ops tf = Ops.create(session);
      var norm = new PatchNorm(SIDE, /* gridSide= */ 2);
      return Matrix.values(
          norm.steepestAscent(tf, tf.constant(batch), tf.constant(gradients)).asTensor());
    }
  }

  @Test
  void aPixelMovesByItsDeviationSoAConstantBackgroundStays() {
    DoubleBinaryOperator deviation = (x, y) -> x < 2 ? 0 : y / 10;
    assertThat(ascent(deviation, (x, y) -> 7))
        .containsExactly(Image.grey(SIDE, deviation).values(), within(1e-6f));
  }

  @Test
  void itFollowsTheGradientsSlopeAndIgnoresAStrongerCheckerboard() {
    float[] row = {-1, -1, -0.75f, -0.25f, 0.25f, 0.75f, 1, 1};
    assertThat(ascent((x, y) -> 1, (x, y) -> x - 3.5 + ((x + y) % 2 == 0 ? 10 : -10)))
        .containsExactly(Image.grey(SIDE, (x, y) -> row[(int) x]).values(), within(1e-6f));
  }
}
