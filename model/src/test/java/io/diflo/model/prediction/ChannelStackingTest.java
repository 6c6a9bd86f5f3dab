package io.diflo.model.prediction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChannelStackingTest {
  private final Random random = new Random(1);

  private static ChannelStacking fit(Supplier<Stacking.Outcome> outcome) {
    return ChannelStacking.fit(Stream.generate(outcome).limit(4000).toList(), 0, 1);
  }

  private static Stacking.Outcome outcome(double a, double b, double logSpread, double actual) {
    return new Stacking.Outcome(
        List.of(new float[] {(float) a}, new float[] {(float) b}),
        new float[] {(float) logSpread},
        new float[] {(float) actual});
  }

  private ChannelStacking ofShares(double first, double second) {
    return fit(
        () -> {
          double a = random.nextGaussian();
          double b = 0.5 * a + random.nextGaussian();
          double outlier = random.nextInt(20) == 0 ? 30 * a : 0;
          double actual = first * a + second * b + outlier + 0.2 * random.nextGaussian();
          return outcome(a, b, random.nextGaussian(), actual);
        });
  }

  @Test
  void findsTheTrueSharesDespiteOutliersAndKeepsThemBetweenNoneAndAll() {
    assertThat(ofShares(0.8, 0.3).weights()).containsExactly(new double[] {0.8, 0.3}, within(0.04));
    assertThat(ofShares(0, 0).weights()).containsExactly(new double[] {0, 0}, within(0.04));
    assertThat(ofShares(5, 5).weights()).containsExactly(1, 1);
  }

  @Test
  void heedsTheSpreadOnlyIfItForetellsTheError() {
    ChannelStacking telling =
        fit(
            () -> {
              double logSpread = random.nextGaussian();
              return outcome(1, 1, logSpread, Math.exp(logSpread) * random.nextGaussian());
            });

    assertThat(telling.spreadExponent()).isEqualTo(1);
    assertThat(ofShares(0.8, 0.3).spreadExponent()).isZero();
  }

  @Test
  void hasADeadBandOnlyIfTheOtherForecastsAreNoiseAtRest() {
    ChannelStacking resting =
        fit(
            () -> {
              double change = random.nextBoolean() ? 0 : 3 * random.nextGaussian();
              double robust = change / 2 * random.nextDouble(2) + 1e-3 * random.nextGaussian();
              return outcome(robust, change + 0.3 * random.nextGaussian(), 0, change);
            });

    assertThat(resting.deadBands()[0]).isGreaterThan(0.01);
    assertThat(ofShares(0, 1).deadBands()[0]).isLessThan(1e-5);
  }

  @Test
  void aChannelThatNeverMovesGetsFiniteSettings() {
    ChannelStacking still = fit(() -> outcome(0, 0, 0, 0));

    assertThat(still.weights()).containsExactly(0, 0);
    assertThat((float) Math.pow(still.deadBands()[0], 2)).isGreaterThan(Float.MIN_NORMAL);
  }
}
