package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The figures here are those that release 0.1.0 gives. */
class Format1Test {
  private static final Path STORED = Path.of("../model/src/test/resources/stored/format-1");
  private static final Path MODEL = STORED.resolve("model");
  private static final Path CLEAN = STORED.resolve("calibration.csv");

  @TempDir Path folder;

  @Test
  void givesTheRisksTheStopAndTheBlameThatItAlwaysHas() throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(CLEAN));
    for (int line = 120; line < lines.size(); line++) {
      String[] cells = lines.get(line).split(",", -1);
      cells[2] = Double.toString(Double.parseDouble(cells[2]) + 3);
      lines.set(line, String.join(",", cells));
    }
    Path biased = Files.write(folder.resolve("biased.csv"), lines);

    JsonNode runs = diflo("replay", MODEL, CLEAN, biased, "--json").json().get("recordings");

    assertThat(runs.at("/0/stops")).isEmpty();
    assertThat(runs.at("/0/armed_at").asDouble()).isCloseTo(0.2, within(1e-6));
    assertThat(runs.at("/0/peak_risk").asDouble()).isCloseTo(0.50, within(0.01));
    assertThat(runs.at("/1/peak_risk").asDouble()).isCloseTo(14.29, within(0.05));
    assertThat(runs.at("/1/stops")).hasSize(1);
    assertThat(runs.at("/1/stops/0/time").asDouble()).isCloseTo(6, within(1e-6));
    assertThat(runs.at("/1/stops/0/blame"))
        .map(JsonNode::asText)
        .containsExactly("speed", "command", "cos(yaw)");
  }

  @Test
  void saysThatItHasNoBandsWhenAskedForThem() throws IOException {
    Path csv = folder.resolve("predictions.csv");

    Invocation replay = diflo("replay", MODEL, CLEAN, "--predictions", csv).succeeded();

    assertThat(replay.err()).contains("has no bands, since it is of format 1");
    assertThat(Files.readAllLines(csv).get(1)).containsPattern("\\d,,,-?\\d");
  }
}
