package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.folder.TrainingData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The figures here are those that the first version to write format 2 gives. */
class Format2Test {
  private static final Path STORED = Path.of("../model/src/test/resources/stored/format-2");
  private static final Path MODEL = STORED.resolve("model");

  @Test
  void opensWithItsChannelsDataAndOutliers() throws IOException {
    JsonNode info = diflo("info", MODEL, "--json").json();

    assertThat(info.get("model").asText()).isEqualTo("7978ca07cfa2");
    assertThat(info.get("channels"))
        .map(JsonNode::asText)
        .containsExactly("sin(yaw)", "cos(yaw)", "speed", "command", "gear=1");
    assertThat(info.get("thresholds")).hasSize(10);
    assertThat(info.get("outliers").findValuesAsText("treatment"))
        .containsExactly("left_out", "declared_normal");
    TrainingData data = new ModelFolder(MODEL).read().field().provenance().data();
    assertThat(data.sources()).hasSize(3);
    assertThat(data.declaredNormal()).hasSize(1);
  }

  @Test
  void givesTheStopAndTheBandsThatItAlwaysHas(@TempDir Path folder) throws IOException {
    Path csv = folder.resolve("predictions.csv");

    JsonNode run =
        diflo("replay", MODEL, STORED.resolve("check.csv"), "--json", "--predictions", csv)
            .json()
            .at("/recordings/0");

    assertThat(run.get("peak_risk").asDouble()).isCloseTo(1.4506, within(0.005));
    assertThat(run.at("/stops/0/time").asDouble()).isCloseTo(9.3, within(1e-6));
    assertThat(run.at("/stops/0/detail").asText()).contains("speed is 5.5, expected 2.1 ± 1.7");
    String[] speed = Files.readAllLines(csv).get(3).split(",", -1);
    assertThat(Stream.of(speed).skip(4).mapToDouble(Double::parseDouble).toArray())
        .containsExactly(new double[] {2.453, 2.177, 2.730, 2.334}, within(0.002));
  }
}
