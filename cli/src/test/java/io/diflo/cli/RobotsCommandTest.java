package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RobotsCommandTest {
  @TempDir Path set;

  @BeforeEach
  void record() throws IOException {
    Files.createDirectory(set.resolve("normal"));
    Files.createDirectory(set.resolve("tune"));
    var index = new StringBuilder("file,fault,onset_s\n");
    for (int run = 0; run < 5; run++) {
      PendulumLogs.log(set.resolve("normal/" + run + ".csv"), 30, PendulumLogs.HEALTHY);
      index.append("normal/" + run + ".csv,,\n");
    }
    PendulumLogs.log(
        set.resolve("tune/hit.csv"), 20, PendulumLogs.between(10, 20, PendulumLogs.GROSS));
    // The test run does not exist, so reading it while tuning would fail.
    Files.writeString(
        set.resolve("runs.csv"), index + "tune/hit.csv,hit,10\ntest/sealed.csv,hit,3\n");
  }

  private Invocation bench() {
    return diflo(
        "bench", "robots", "--data", set, "--sim", "none", "--stage", "tune", "--seeds", 1,
        "--steps", 50, "--json");
  }

  @Test
  void comparesEveryDetectorOnAUsersOwnRecordings() throws IOException {
    JsonNode results = bench().json().get("results");
    for (String method : List.of("diflo", "knn", "mahalanobis", "range", "linear_residual")) {
      assertThat(value(results, method, "caught")).as(method).isEqualTo(1);
      assertThat(value(results, method, "median_delay_s")).as(method).isBetween(0.0, 0.2);
    }
    assertThat(value(results, "paper", "normal_runs")).isEqualTo(2);
    assertThat(value(results, "flow_matching", "faults")).isEqualTo(1);
    assertThat(value(results, "hold_last", "prediction_error")).isEqualTo(1);
    assertThat(value(results, "ridge", "prediction_error")).isLessThan(0.01);
    assertThat(value(results, "constant_velocity", "prediction_error")).isBetween(0.05, 0.5);
  }

  @Test
  void measuresThePredictionOnOneRecordingWithoutFaults() throws IOException {
    Path log = set.resolve("long.csv");
    PendulumLogs.log(log, 150, PendulumLogs.HEALTHY);

    JsonNode results =
        diflo(
                "bench",
                "robots",
                "--normal",
                log,
                "--sim",
                "none",
                "--seeds",
                1,
                "--steps",
                50,
                "--no-baselines",
                "--json")
            .json()
            .get("results");

    assertThat(value(results, "diflo", "normal_runs")).isEqualTo(1);
    assertThat(value(results, "diflo", "prediction_error")).isLessThan(0.05);
    assertThat(value(results, "diflo", "band_coverage")).isBetween(0.8, 0.98);
    assertThat(results.findValuesAsText("method")).contains("ridge").doesNotContain("knn");
  }

  @Test
  void anOnsetThatIsNoNumberIsNamed() throws IOException {
    Path index = set.resolve("runs.csv");
    Files.writeString(index, Files.readString(index).replace("hit,10", "hit,soon"));
    bench().refused("not 'soon'");
  }

  @Test
  void anOnsetPastTheEndDoesNotMakeAFaultyRunANormalOne() throws IOException {
    Path index = set.resolve("runs.csv");
    Files.writeString(index, Files.readString(index).replace("hit,10", "hit,10000"));

    bench().refused("is 10000, and it lasts 19.95 s");
  }

  private static double value(JsonNode results, String method, String metric) {
    return results
        .valueStream()
        .filter(
            r -> r.get("method").asText().equals(method) && r.get("metric").asText().equals(metric))
        .findFirst()
        .orElseThrow()
        .get("value")
        .asDouble();
  }
}
