package io.diflo.model.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.model.Pendulum;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.table.TableOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProposalTest {
  @TempDir Path folder;

  /** Two seconds at 20 Hz, with noise in every column but {@code fixed} and {@code ticks}. */
  private Proposal propose(String... columns) {
    var random = new SplittableRandom(1);
    StringBuilder csv = new StringBuilder("time,fixed,ticks," + String.join(",", columns) + "\n");
    for (int i = 0; i <= 40; i++) {
      csv.append(i / 20.0).append(",7,").append(i);
      Arrays.stream(columns).forEach(column -> csv.append(',').append(random.nextDouble()));
      csv.append('\n');
    }
    return Proposal.of(List.of(Pendulum.write(folder.resolve("log.csv"), csv.toString())));
  }

  @Test
  void leavesOutWhatDriftsOnAHealthyRobotAndKeepsItsRates() {
    Proposal proposal =
        propose(
            "pm.vbatMV",
            "stateEstimate.x",
            "pos_y",
            "yaw",
            "left_wheel_angle",
            "header.seq",
            "yaw_rate",
            "gyro.x",
            "stateEstimate.z",
            "stateEstimate.vx",
            "motor_voltage",
            "i_d");
    assertThat(proposal.config().channels())
        .extracting(RobotConfig.Entry::name)
        .containsExactly(
            "yaw_rate", "gyro.x", "stateEstimate.z", "stateEstimate.vx", "motor_voltage", "i_d");
    assertThat(proposal.leftOut())
        .containsEntry("never changes during a recording", Set.of("fixed"))
        .containsEntry("counts in whole steps, as a counter does", Set.of("ticks"));
  }

  @Test
  void takesTheRateFromTheDataAndShortensTheHorizonForAShortRecording() {
    RobotConfig config = propose("speed").config();
    assertThat(config.rateHz()).hasValue(20);
    assertThat(config.horizonSeconds()).hasValue(0.4);
  }

  @Test
  void printsAFileThatReadsBackAsProposedWhateverTheNames() throws IOException {
    Proposal proposal = propose("a: b #c", "{a}[0]", "yes", "Kraft (µN)", "battery: [");
    RobotConfig read =
        RobotYaml.read(
            Files.writeString(
                folder.resolve("r.yaml"), ProposalYaml.of(proposal, TableOptions.NONE)));
    assertThat(read)
        .usingRecursiveComparison()
        .ignoringFields("channels.where")
        .isEqualTo(proposal.config());
    assertThat(read.channels()).hasSize(4);
  }

  @Test
  void saysWhyWhenNothingIsLeft() {
    assertThatThrownBy(() -> propose("battery"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("found nothing to learn from")
        .hasMessageContaining("battery: charge and temperature drift");
  }
}
