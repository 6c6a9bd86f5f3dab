package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvaluateCommandTest {
  @TempDir Path folder;
  private Path run;

  @BeforeEach
  void record() {
    run = PendulumLogs.noisyLog(folder.resolve("run.csv"), 60, PendulumLogs.HEALTHY);
  }

  @Test
  void aBiasOfTheStatedSizeStopsAReplayAndAFarSmallerOneDoesNot() throws IOException {
    JsonNode result = diflo("evaluate", PendulumLogs.MODEL, run, "--json").json();

    assertThat(result.get("sensitivity").findValuesAsText("fault"))
        .hasSize(12)
        .startsWith("bias", "scale", "freeze", "drift", "noise", "jolt");
    JsonNode bias = result.get("sensitivity").get(0);
    assertThat(bias.get("channel").asText()).isEqualTo(PendulumLogs.ANGLE);
    assertThat(bias.get("delay_s").asDouble()).isBetween(0.05, 10.0);
    assertThat(replayStatusWithBias(1.5 * bias.get("size").asDouble())).isEqualTo(Diflo.STOPPED);
    assertThat(replayStatusWithBias(bias.get("size").asDouble() / 4)).isZero();
    assertThat(result.at("/false_stops/count").asInt(-1)).isZero();
    assertThat(result.at("/false_stops/high_per_hour").asDouble())
        .isCloseTo(3.69 * 60, within(5.0));
    assertThat(result.at("/prediction_error/model").asDouble())
        .isLessThan(result.at("/prediction_error/constant_velocity").asDouble());
  }

  private int replayStatusWithBias(double size) {
    Path biased =
        PendulumLogs.noisyLog(folder.resolve("biased.csv"), 30, PendulumLogs.between(20, 30, size));
    return diflo("replay", PendulumLogs.MODEL, biased, "--fail-on-stop").status();
  }

  @Test
  void aBlindModelIsWorseThanASoundOneAndNotTheOtherWayRound() throws IOException {
    Path blind = PendulumLogs.copyOfModel(folder.resolve("blind"));
    TrustingRover.withHugeMargin(blind);

    Invocation worse = diflo("evaluate", blind, "--against", PendulumLogs.MODEL, run);
    JsonNode better =
        diflo("evaluate", PendulumLogs.MODEL, "--against", blind, run, "--json").json();

    assertThat(worse.status()).isEqualTo(Diflo.STOPPED);
    assertThat(worse.out()).contains("It is blind on", "none was ", "The new model is worse");
    assertThat(better.get("regressions")).isEmpty();
    assertThat(better.at("/against/sensitivity/0/size").isNull()).isTrue();
  }

  @Test
  void theReportShowsNamesAsTextAndSaysThatTrainingDataFlatters() {
    Path page = folder.resolve("sensitivity.html");

    diflo("evaluate", PendulumLogs.MODEL, PendulumLogs.NORMAL, "--report", page).succeeded();

    assertThat(page)
        .content()
        .contains("&lt;/script&gt;&lt;img", "flatters")
        .doesNotContain("<img");
  }

  @Test
  void aFileThatIsNoReportIsNotReplaced() {
    diflo("evaluate", PendulumLogs.MODEL, run, "--report", run).refused("not diflo's to replace");
  }
}
