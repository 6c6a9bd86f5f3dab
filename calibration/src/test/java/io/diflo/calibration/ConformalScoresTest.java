package io.diflo.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConformalScoresTest {
  private static ConformalScores oneTo(int n) {
    return new ConformalScores(IntStream.rangeClosed(1, n).mapToDouble(i -> n + 1 - i).toArray());
  }

  @Test
  void thinsToTheHighestOfEachShareAndKeepsFewScoresWhole() {
    double[] ten = IntStream.rangeClosed(1, 10).asDoubleStream().toArray();

    assertThat(ConformalScores.thinned(ten, 4)).containsExactly(3, 5, 8, 10);
    assertThat(ConformalScores.thinned(ten, 11)).containsExactly(ten);
  }

  @Test
  void refusesEighteenScoresAndAcceptsNineteenAtFivePercent() {
    assertThatThrownBy(() -> oneTo(18).threshold(0.05))
        .isInstanceOf(TooFewScoresException.class)
        .hasMessageContaining("at least 19");
    assertThat(oneTo(19).threshold(0.05)).isEqualTo(19);
  }

  @ParameterizedTest
  @CsvSource({
    "99, 0.05, 95",
    "100, 0.05, 96",
    "39, 0.05, 38",
    "9, 0.1, 9",
    "9, 0.3, 7",
    "1, 0.5, 1"
  })
  void takesTheScoreOfTheConformalRank(int n, double alpha, double rank) {
    assertThat(oneTo(n).threshold(alpha)).isEqualTo(rank);
  }

  @ParameterizedTest
  @CsvSource({"19, 0.05", "59, 0.05", "9, 0.2"})
  void missesNewScoresAtExactlyTheRateAsked(int n, double alpha) {
    var random = new SplittableRandom(1);
    int trials = 40_000;
    int misses = 0;
    for (int i = 0; i < trials; i++) {
      double[] scores = DoubleStream.generate(random::nextExponential).limit(n).toArray();
      misses += random.nextExponential() > new ConformalScores(scores).threshold(alpha) ? 1 : 0;
    }
    assertThat((double) misses / trials).isCloseTo(alpha, withinPercentage(7));
  }

  @Test
  void countsTiesAndTheNewScoreInThePValue() {
    var scores = new ConformalScores(new double[] {1, 2, 2, 3});
    assertThat(DoubleStream.of(0, 2, 2.5, 9).map(scores::pValue))
        .containsExactly(1.0, 0.8, 0.4, 0.2);
  }

  @Test
  void refusesScoresThatAreNotNumbers() {
    assertThatThrownBy(() -> new ConformalScores(new double[] {1, Double.NaN}))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
