package io.diflo.model.residual;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.calibration.ScoreKind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvidenceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "RELATION | 7.234 | 1.9 | 0.4 | x is 7.23, expected 1.90 ± 0.40 from the other channels",
        "FORECAST | -1234.5 | 20.2 | 130 | x is -1230, expected 20 ± 130 from the recent past",
        "LEVEL | 1e30 | 0 | 2 | x is 1.0E30, expected 0.0 ± 2.0 as in training",
        "ROUGHNESS | 3 | 1 | 0 | x shakes by 3.0, expected 1.0 ± 0.0 as in training",
        "CONDITIONAL_ROUGHNESS | 0.5 | 0.02 | 0.011 | x shakes by 0.500, expected 0.020 ± 0.011 for this motion"
      })
  void saysWhatWasSeenAndExpectedToTheDeviationsSecondDigit(
      ScoreKind score, double seen, double expected, double deviation, String words) {
    assertThat(new Evidence(score, "x", seen, expected, deviation)).hasToString(words);
  }
}
