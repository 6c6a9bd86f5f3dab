package io.diflo.model.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.model.Pendulum;
import io.diflo.model.signal.Feed;
import io.diflo.msgs.error.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RobotYamlTest {
  @TempDir Path folder;

  private RobotConfig read(String text) throws IOException {
    return RobotYaml.read(Files.writeString(folder.resolve("robot.yaml"), text));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          rate: 50;horizn: 1                          | robot.yaml:2: unknown key 'horizn'; did you mean 'horizon'?
          channels:;  - {colum: a}                    | robot.yaml:2: unknown key 'colum'; did you mean 'column'?
          channels: [{column: a}];rate: 50 Hz         | robot.yaml:2: rate must be a plain number from 0.1 to 1000, not '50 Hz'
          channels: [{column: a}];horizon: -1         | robot.yaml:2: horizon must be a plain number
          rate: 5;rate: 6                             | robot.yaml:2: 'rate' is given twice
          rate: 5                                     | robot.yaml:1: expected a list under 'channels:'
          channels:;  - {topic: /odom}                | robot.yaml:2: a channel needs a topic with a field
          channels:;  - {column: a};  - {column: a}   | robot.yaml:3: a second channel a
          channels: [{column: a, input_only: true}]   | leaves nothing to predict
          channels: [{column: a, input_only: maybe}]  | input_only must be true or false
          channels:;  - {topic: /j, field: x[a]}      | put a field that has [ ] in quotes
          channels:;  - {column: a, as: angle}        | robot.yaml:2: 'as' must be one of value, radians
          """)
  void namesTheLineOfAMistake(String lines, String message) {
    assertThatThrownBy(() -> read(lines.replace(';', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void takesAByteOrderMarkWindowsLinesAndCapitalsAndKeepsNamesAsTyped() throws IOException {
    RobotConfig config =
        read("\uFEFFRate: 20\r\n\r\nCHANNELS:\r\n  - column: on\r\n  - column: 010\r\n");
    assertThat(config.rateHz()).hasValue(20);
    assertThat(config.channels()).extracting(RobotConfig.Entry::name).containsExactly("on", "010");
  }

  @Test
  void namesTheLineOfAChannelThatARecordingLacks() throws IOException {
    RobotConfig config = read("channels:\n  - column: angle\n  - column: torqe\n");
    assertThatThrownBy(() -> Setup.of(config, Pendulum.logs(folder)))
        .hasMessageContaining("robot.yaml:3: no values of torqe in")
        .hasMessageEndingWith("did you mean torque?");
  }

  @Test
  void aChannelWithAColumnAndATopicTrainsOnLogsAndListensToTheTopic() throws IOException {
    RobotConfig config =
        read(
            """
            channels:
              - {column: speed, topic: /imu, type: sensor_msgs/msg/Imu, field: angular_velocity.y}
              - {column: torque, topic: /torque, type: std_msgs/Float64, field: data, timeout: 2}
            """);
    List<Feed> live = Setup.of(config, Pendulum.logs(folder)).inputs().live();
    assertThat(live).extracting(feed -> feed.topic().name()).containsExactly("/imu", "/torque");
    assertThat(live).extracting(feed -> feed.topic().stamped()).containsExactly(true, false);
    assertThat(live).extracting(Feed::timeoutNanos).containsExactly(250_000_000L, 2_000_000_000L);
  }
}
