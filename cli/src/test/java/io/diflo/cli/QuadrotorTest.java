package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** The whole job on real flights, with no configuration. */
@EnabledIfEnvironmentVariable(named = "DIFLO_DATA", matches = ".+")
class QuadrotorTest {
  @Test
  void stopsMostFaultyFlightsAndNeitherOfTwoUnseenNormalOnes(@TempDir Path folder)
      throws IOException {
    Path flights = Path.of(System.getenv("DIFLO_DATA"), "crazypad");
    Path model = folder.resolve("model");
    // The two that the benchmark's first seed holds out.
    List<Path> unseen =
        List.of(
            flights.resolve("normal/E8_log01.csv.gz"), flights.resolve("normal/E9_log00.csv.gz"));
    try (Stream<Path> normal = Files.list(flights.resolve("normal"))) {
      Stream<Path> training = normal.filter(flight -> !unseen.contains(flight)).sorted();
      diflo(Stream.concat(Stream.of("train", "--steps", 2000, "--out", model), training).toArray())
          .succeeded();
    }

    assertThat(stopped(diflo("replay", "--json", model, unseen.get(0), unseen.get(1))))
        .containsExactly(false, false);
    List<Boolean> faulty = stopped(diflo("replay", "--json", model, flights.resolve("tune")));
    assertThat(Collections.frequency(faulty, true)).isGreaterThan(faulty.size() / 2);
  }

  private static List<Boolean> stopped(Invocation replay) throws IOException {
    return replay
        .json()
        .get("recordings")
        .valueStream()
        .map(r -> !r.get("stops").isEmpty())
        .toList();
  }
}
