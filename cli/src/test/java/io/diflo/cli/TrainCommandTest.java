package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.sim.Recorder;
import io.diflo.sim.Robot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrainCommandTest {
  private static final List<String> FILES =
      List.of("saved_model.pb", "model.json", "calibration.json");

  @TempDir Path folder;
  private Path model;

  @BeforeEach
  void copyAModel() {
    model = PendulumLogs.copyOfModel(folder.resolve("model"));
  }

  @Test
  void anExistingModelIsNotReplacedUnasked() {
    diflo("train", "--out", model, PendulumLogs.NORMAL).refused("--force replaces it");
    assertUntouched();
  }

  @Test
  void aMissingFileIsNamed() {
    diflo("train", "--force", "--out", model, folder.resolve("gone.csv")).refused("gone.csv");
    diflo("calibrate", model, folder.resolve("gone.csv")).refused("gone.csv");
    assertUntouched();
  }

  @Test
  void aShortRecordingIsRefused() {
    Path brief = PendulumLogs.log(folder.resolve("brief.csv"), 0.6, PendulumLogs.HEALTHY);
    diflo("train", "--force", "--out", model, brief).refused("too short");
    diflo("calibrate", model, brief).refused("too short");
    assertUntouched();
  }

  @Test
  void aTypoInTheConfigurationGetsASuggestion() throws IOException {
    trainWith("horizn: 1\nchannels:\n  - column: rate\n", PendulumLogs.NORMAL).refused("horizon");
    assertUntouched();
  }

  @Test
  void theSummaryGivesTheRateThatWasAskedFor() throws IOException {
    Path config =
        Files.writeString(folder.resolve("robot.yaml"), "rate: 2.5\nchannels: [{column: rate}]");

    Invocation train =
        diflo(
            "train",
            "--force",
            "--steps",
            20,
            "--config",
            config,
            "--out",
            model,
            PendulumLogs.NORMAL);

    assertThat(train.succeeded().out()).contains("at 2.5 Hz");
  }

  @Test
  void aMissingTopicIsNamedBesideThoseThatExist() throws IOException {
    Path bag = folder.resolve("bag");
    Recorder.record(Robot.ROVER.start(1, 0), 2, bag);
    trainWith("channels:\n  - {topic: /odm, field: twist.twist.linear.x}\n", bag)
        .refused("did you mean /odom?");
    assertUntouched();
  }

  @Test
  void aRateThatTheDataCannotSupportSaysHowMuchMoreIsNeeded() {
    Path run = PendulumLogs.log(folder.resolve("run.csv"), 60, PendulumLogs.HEALTHY);
    diflo("calibrate", model, run, "--false-stops-per-hour", 1).refused("calibrate on 10.0 h more");
    assertUntouched();
  }

  @ParameterizedTest
  @ValueSource(strings = {"saved_model.pb", "model.json", "calibration.json"})
  void aDamagedModelIsRefusedByTheNameOfItsFile(String name) throws IOException {
    byte[] bytes = Files.readAllBytes(model.resolve(name));
    Files.write(model.resolve(name), Arrays.copyOf(bytes, bytes.length / 2));
    diflo("replay", model, PendulumLogs.NORMAL).refused(name);
  }

  @Test
  void calibratingAgainChangesTheThresholdsAlone() {
    Path run = PendulumLogs.log(folder.resolve("run.csv"), 60, PendulumLogs.HEALTHY);
    assertThat(diflo("calibrate", model, run).succeeded().out()).contains("false stops an hour");
    assertThat(model.resolve("model.json"))
        .hasSameBinaryContentAs(PendulumLogs.MODEL.resolve("model.json"));
    assertThat(model.resolve("calibration.json")).content().contains("run.csv");
  }

  @Test
  @Timeout(180)
  void trainingResumesAfterAKillAndEndsWithTheSameModel() throws Exception {
    Path killed = folder.resolve("killed");
    Path checkpoint = folder.resolve("killed.checkpoint");
    Object[] train = {"train", "--steps", 600, "--out", killed, PendulumLogs.NORMAL};
    try (var process = new LoopbackProcess(folder, 0, Map.of(), train)) {
      while (!Files.exists(checkpoint)) {
        assertThat(process.isAlive()).as(process.err()).isTrue();
        Thread.sleep(10);
      }
    }
    assertThat(killed).doesNotExist();
    try (var process = new LoopbackProcess(folder, 0, Map.of(), train)) {
      assertThat(process.exitStatus()).isZero();
      assertThat(process.err()).contains("Resuming").doesNotContain("Step 30 of");
    }
    Path whole = folder.resolve("whole");
    diflo("train", "--steps", 600, "--out", whole, PendulumLogs.NORMAL).succeeded();
    assertThat(killed.resolve("model.json")).hasSameBinaryContentAs(whole.resolve("model.json"));
    assertThat(checkpoint).doesNotExist();
    assertThat(folder.resolve("whole.html")).isNotEmptyFile();
  }

  private Invocation trainWith(String yaml, Path recording) throws IOException {
    Path config = Files.writeString(folder.resolve("robot.yaml"), yaml);
    return diflo("train", "--force", "--config", config, "--out", model, recording);
  }

  private void assertUntouched() {
    FILES.forEach(
        f -> assertThat(model.resolve(f)).hasSameBinaryContentAs(PendulumLogs.MODEL.resolve(f)));
  }
}
