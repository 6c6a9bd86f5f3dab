package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitCommandTest {
  @TempDir Path folder;

  private Path log(String name, String header) throws IOException {
    String rows =
        IntStream.range(0, 50)
            .mapToObj(i -> Math.sin(i) + "," + Math.cos(i))
            .collect(joining("\n"));
    return Files.writeString(folder.resolve(name), header + "\n" + rows);
  }

  @Test
  void writesAGivenRateIntoTheFileFromWhichTrainingTakesIt() throws IOException {
    Path log = log("log.csv", "speed,torque");
    String yaml = diflo("init", log, "--rate", 100).succeeded().out();
    Path config = Files.writeString(folder.resolve("robot.yaml"), yaml.replace("speed", "sped"));

    assertThat(yaml).contains("row_rate: 100");
    diflo("train", log, "--config", config, "--out", folder.resolve("model"))
        .refused("did you mean speed?");
  }

  @Test
  void trainingWithoutAFileDropsNoChannelThatOneLogLacks() throws IOException {
    Path a = log("a.csv", "speed,torque");
    Path b = log("b.csv", "speed,force");

    assertThat(diflo("init", a, b, "--rate", 50).succeeded().out()).contains("missing from " + b);
    diflo("train", a, b, "--rate", 50, "--out", folder.resolve("model"))
        .refused("would not watch torque");
  }

  @Test
  void everyCommandThatReadsARecordingTakesTheOptionsForTime() throws IOException {
    for (String command : List.of("info", "echo", "init", "train", "calibrate", "replay", "play")) {
      assertThat(diflo(command, "--help").succeeded().out())
          .contains("--time-column", "--time-unit", "--row-rate");
    }
    Path log = log("log.csv", "speed,torque");
    diflo("info", log, "--time-unit", "weeks").refused("--time-unit is s, ms");
    diflo("info", log, "--rate", 0).refused("must be from 0.01");
    diflo("info", log, "--rate", 5, "--time-column", "speed").refused("replaces the time column");
  }
}
