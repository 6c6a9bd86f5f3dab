package io.diflo.model.horizon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.model.algebra.JointMoments;
import io.diflo.model.algebra.Moments;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;

class AffineTest {
  private static final double NOISE = 0.1;

  private final SplittableRandom random = new SplittableRandom(1);
  private final List<float[]> inputs = Stream.generate(this::correlated).limit(2000).toList();
  private final List<float[]> outputs =
      inputs.stream().map(x -> new float[] {3 + 2 * x[0] - x[1] + gaussian(NOISE)}).toList();
  private final JointMoments pairs = JointMoments.of(inputs, outputs);

  @Test
  void whiteningLeavesTheSameDeviationInEveryDirection() {
    Moments white = Moments.of(Affine.whitening(pairs.inputs(), 0, 0.5).apply(inputs));

    assertThat(white.mean().elementMaxAbs()).isLessThan(1e-5);
    assertThat(white.covariance().minus(SimpleMatrix.diag(0.25, 0.25)).elementMaxAbs())
        .isLessThan(1e-5);
  }

  @Test
  void ridgeRegressionOnWhitenedInputsFindsTheRelation() {
    Affine whitening = Affine.whitening(pairs.inputs(), 0.02, 1);
    Affine ridge = Affine.ridge(whitening.applyToInputs(pairs), 1e-6);

    assertThat(ridge.apply(whitening.apply(new float[] {6, 4}))[0]).isCloseTo(11, within(0.1f));
  }

  @Test
  void theMomentsGiveTheErrorsThatTheRowsDo() {
    for (Affine map : List.of(Affine.ridge(pairs, 0.3), Affine.zero(2, 1))) {
      double meanSquare =
          IntStream.range(0, inputs.size())
              .mapToDouble(i -> Math.pow(outputs.get(i)[0] - map.apply(inputs.get(i))[0], 2))
              .average()
              .orElseThrow();

      assertThat(map.rootMeanSquareErrors(pairs)[0]).isCloseTo(Math.sqrt(meanSquare), within(1e-5));
    }
  }

  private float[] correlated() {
    float shared = 5 + gaussian(1);
    return new float[] {shared, shared + gaussian(0.3)};
  }

  private float gaussian(double deviation) {
    return (float) random.nextGaussian(0, deviation);
  }
}
