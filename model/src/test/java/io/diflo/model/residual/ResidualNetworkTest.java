package io.diflo.model.residual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.calibration.Risk;
import io.diflo.calibration.ScoreKind;
import io.diflo.calibration.Statistic;
import io.diflo.calibration.Statistic.Pooling;
import io.diflo.calibration.Statistic.Smoothing;
import io.diflo.model.Pendulum;
import io.diflo.model.TrainedPendulum;
import io.diflo.model.device.Device;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Residuals;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.window.Window;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The trained pendulum on a new run. Its torque has a noise of 0.09, and is what goes wrong. */
class ResidualNetworkTest {
  private static final int ANGLE = 0;
  private static final int SPEED = 1;
  private static final int TORQUE = 2;
  private static final int ROWS = 500;

  @TempDir Path folder;

  private final RecentResiduals recent = new RecentResiduals(TrainedPendulum.MODEL.layout());

  private List<Residuals> run(IntToDoubleFunction error) {
    List<Window> windows = TrainedPendulum.windows(Pendulum.log(folder, 9, ROWS / 50.0, error));
    try (SolveSession session = TrainedPendulum.MODEL.load(Device.CPU)) {
      List<Residuals> all =
          session.forecast(windows.stream().map(Window::condition).toList()).stream()
              .map(Forecast::residuals)
              .toList();
      IntStream.range(0, all.size()).forEach(i -> recent.add(windows.get(i), all.get(i)));
      return all;
    }
  }

  private static double size(List<Residuals> run, ScoreKind score, int channel) {
    return Math.sqrt(
        run.stream()
            .mapToDouble(r -> Math.pow(r.value(score, channel), 2))
            .average()
            .orElseThrow());
  }

  private static Risk risk(ScoreKind score, Pooling pooling, int channel) {
    return new Risk(2, new Statistic(score, Smoothing.MEAN, 1, pooling), channel);
  }

  @Test
  void everyResidualOfANormalRunIsAboutOneDeviation() {
    List<Residuals> run = run(row -> 0);

    for (ScoreKind score : Residuals.SCORES) {
      for (int channel = ANGLE; channel <= TORQUE; channel++) {
        assertThat(size(run, score, channel)).as("%s of %d", score, channel).isBetween(0.5, 1.5);
      }
    }
  }

  @Test
  void aBiasBreaksItsChannelsRelationByAsMuchInItsOwnUnits() {
    List<Residuals> run = run(row -> 2);

    assertThat(size(run, ScoreKind.RELATION, TORQUE)).isGreaterThan(8);
    assertThat(size(run, ScoreKind.ROUGHNESS, TORQUE)).isLessThan(1.5);
    Evidence evidence = recent.evidence(risk(ScoreKind.RELATION, Pooling.EACH_CHANNEL, TORQUE));
    assertThat(evidence.channel()).isEqualTo("torque");
    assertThat(evidence.seen() - evidence.expected()).isCloseTo(2, within(0.4));
    assertThat(evidence.deviation()).isBetween(0.09, 0.3);
  }

  @Test
  void aJoltMissesTheForecastOfItsChannelAlone() {
    List<Residuals> run = run(row -> row >= ROWS - 2 ? -3 : 0);
    Residuals last = run.get(run.size() - 1);

    assertThat(last.value(ScoreKind.FORECAST, TORQUE)).isLessThan(-10);
    assertThat(last.value(ScoreKind.FORECAST, ANGLE)).isBetween(-4f, 4f);
    assertThat(last.value(ScoreKind.FORECAST, SPEED)).isBetween(-4f, 4f);
    assertThat(recent.suspects(risk(ScoreKind.S_DOT, Pooling.EACH_CHANNEL, 0)))
        .startsWith("torque");
  }

  @Test
  void vibrationRaisesTheRoughnessOfItsChannelAlone() {
    List<Residuals> run = run(row -> row % 2 == 0 ? 2 : -2);

    for (ScoreKind score : List.of(ScoreKind.ROUGHNESS, ScoreKind.CONDITIONAL_ROUGHNESS)) {
      assertThat(size(run, score, TORQUE)).as("%s", score).isGreaterThan(4);
      assertThat(size(run, score, SPEED)).as("%s", score).isLessThan(2);
      Evidence evidence = recent.evidence(risk(score, Pooling.MEAN_OF_CHANNELS, 0));
      assertThat(evidence.channel()).isEqualTo("torque");
      assertThat(evidence.seen()).isCloseTo(4, within(0.4));
      assertThat(evidence.expected()).isBetween(0.1, 0.7);
    }
  }
}
