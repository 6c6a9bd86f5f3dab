package io.diflo.model.residual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two channels: a random walk that is pulled back to zero, and twice that plus noise. */
class LinearResidualsTest {
  private static final int LAGS = 5;
  private static final int FORECAST_OF_FIRST = 0;
  private static final int RELATION_OF_SECOND = 3;
  private static final double PULL = 0.9;
  private static final double NOISE = 0.5;

  private final SplittableRandom random = new SplittableRandom(1);
  private final ResidualRecipe recipe = ResidualRecipe.of(10);
  private final LinearResiduals fit = LinearResiduals.fit(rows(), 2, recipe);

  private List<float[]> rows() {
    return Stream.generate(this::row).limit(5000).toList();
  }

  private float[] row() {
    float[] row = new float[2 * (LAGS + 1)];
    double first = random.nextGaussian() / Math.sqrt(1 - PULL * PULL);
    for (int lag = LAGS - 1; lag >= 0; lag--) {
      first = PULL * first + random.nextGaussian();
      row[2 * lag] = (float) first;
      row[2 * lag + 1] = (float) (7 + 2 * first + NOISE * random.nextGaussian());
    }
    return row;
  }

  private double residual(float[] row, int column) {
    return IntStream.range(0, 2 * LAGS)
        .mapToDouble(f -> (row[f] - fit.mean()[f]) / fit.deviation()[f] * fit.matrix()[f][column])
        .sum();
  }

  @Test
  void aRelationLeavesTheNoiseAndAForecastTheStepsThatItCouldNotSee() {
    double unseen =
        Math.sqrt(
            IntStream.range(0, recipe.hiddenLags()).mapToDouble(i -> Math.pow(PULL, 2 * i)).sum());

    assertThat((double) fit.spread()[RELATION_OF_SECOND] * fit.deviation()[1])
        .isCloseTo(NOISE, withinPercentage(5));
    assertThat((double) fit.spread()[FORECAST_OF_FIRST] * fit.deviation()[0])
        .isCloseTo(unseen, withinPercentage(5));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void eachResidualOfNewRowsHasADeviationOfOne(int column) {
    assertThat(
            rows().stream()
                .mapToDouble(row -> Math.pow(residual(row, column), 2))
                .average()
                .orElseThrow())
        .isCloseTo(1, within(0.1));
  }

  @Test
  void aChannelsOwnPastCannotExplainItsBiasAway() {
    float[] row = row();
    double before = residual(row, RELATION_OF_SECOND);
    IntStream.range(0, LAGS).forEach(lag -> row[2 * lag + 1] += (float) (10 * NOISE));

    assertThat(residual(row, RELATION_OF_SECOND) - before).isCloseTo(10, within(0.6));
  }
}
