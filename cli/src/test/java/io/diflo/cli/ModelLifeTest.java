package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.diflo.model.folder.Excerpt;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.folder.Provenance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What happens to a model after its first training. */
class ModelLifeTest {
  @TempDir Path folder;
  private Path model;

  @BeforeEach
  void copyAModel() {
    model = PendulumLogs.copyOfModel(folder.resolve("model"));
  }

  private String id() throws IOException {
    return diflo("info", model, "--json").json().get("model").asText();
  }

  @Test
  void infoGivesTheChannelsTheDataThePromiseAndWhatSetEachThreshold() throws IOException {
    String text = diflo("info", model).succeeded().out();
    JsonNode thresholds = diflo("info", model, "--json").json().get("thresholds");

    assertThat(text)
        .contains(
            "Watches 2 channels", "false stops an hour", "calibration  " + PendulumLogs.NORMAL)
        .containsPattern("S_DOT, .*normal.csv at \\d+\\.\\d\\d s");
    assertThat(thresholds)
        .hasSize(10)
        .allMatch(t -> t.at("/set_by/recording").asText().equals(PendulumLogs.NORMAL.toString()));
  }

  @Test
  void aCalibrationNamesItsOutlierChangesTheIdAndTheReportAndCanBeRolledBack() throws IOException {
    String first = id();
    Path run =
        PendulumLogs.log(
            folder.resolve("run.csv"), 120, PendulumLogs.between(50, 50.3, PendulumLogs.GROSS));

    String text = diflo("calibrate", model, run, PendulumLogs.NORMAL).succeeded().out();

    String second = id();
    assertThat(second).isNotEqualTo(first);
    assertThat(text)
        .contains(
            "Limit before",
            "Bias before",
            "run.csv at 50.0",
            "would stop there",
            "--normal " + run + "@49:")
        .doesNotContain("blind");
    assertThat(folder.resolve("model.html")).content().contains(second, "1 outlier left out");

    diflo("calibrate", model, "--rollback").succeeded();
    assertThat(id()).isEqualTo(first);
    assertThat(folder.resolve("model.html")).content().doesNotContain(second);
    diflo("calibrate", model, "--rollback").succeeded();
    assertThat(id()).isEqualTo(second);
  }

  @Test
  void thereIsNoRollbackBeforeTheFirstCalibration() {
    diflo("calibrate", model, "--rollback").refused("no earlier calibration");
    diflo("calibrate", model).refused("either --rollback alone, or recordings");
  }

  @Test
  void aNewModelKeepsTheOldDataAndSettingsAndFindsARecordingThatMoved() throws IOException {
    Path day =
        PendulumLogs.log(folder.resolve("day.csv"), 60, seconds -> 0.5 * Math.sin(7 * seconds));
    Path second = folder.resolve("second");
    assertThat(diflo("replay", model, day, "--fail-on-stop").status()).isEqualTo(Diflo.STOPPED);

    diflo("train", "--from", model, "--out", second, day).succeeded();

    diflo("replay", second, day, "--fail-on-stop").succeeded();
    Provenance made = new ModelFolder(second).read().field().provenance();
    assertThat(made.trainedOn())
        .map(Excerpt::recording)
        .containsExactly(PendulumLogs.NORMAL.toString(), day.toString());
    assertThat(made.recipe())
        .isEqualTo(new ModelFolder(model).read().field().provenance().recipe());

    Path moved = Files.move(day, folder.resolve("moved.csv"));
    diflo("train", "--from", second, "--out", folder.resolve("third"))
        .refused("If it has moved, name it");
    assertThat(
            diflo("train", "--from", second, "--out", folder.resolve("third"), "--steps", 20, moved)
                .succeeded()
                .out())
        .contains("210 s of 2 recordings");
  }

  @Test
  void onlyTrainingDataCanBeDeclaredNormal() {
    Path other = PendulumLogs.log(folder.resolve("other.csv"), 10, PendulumLogs.HEALTHY);

    diflo("train", "--from", model, "--out", folder.resolve("new"), "--normal", other + "@1:2")
        .refused("not among the recordings");
  }
}
