package io.diflo.node.arguments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.model.device.Device;
import io.diflo.msgs.error.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.event.Level;

class RosArgumentsTest {
  private static final Parameters DEFAULTS = Parameters.defaults(Path.of("state"), Device.AUTO);

  @TempDir Path folder;

  private static RosArguments parse(String line) {
    return RosArguments.parse(List.of(line.split(" ")));
  }

  @Test
  void takesFurtherTopicsAsAListOrAsOneName() {
    assertThat(parameters("-p black_box_topics:=[/scan,tf]").blackBoxTopics())
        .containsExactly("/scan", "tf");
    assertThat(parameters("-p black_box_topics:=/scan").blackBoxTopics()).containsExactly("/scan");
    assertThat(parameters("-p black_box_topics:=['']").blackBoxTopics()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-p black_box_topics:=/a,/b | is not a topic name",
        "-p black_box_topics:=[[/a]] | must be a list of topics",
        "-p black_box_topics:=/a -p black_box_megabytes:=0 | needs black_box_megabytes",
        "-p black_box_megabytes:=-1 | from 0 to 1000000",
        "-p caution_speed:=0.5 | needs the command gate",
        "-p caution_speed:=0 -p cmd_vel_gate:=twist | from 0.1 to 1",
        "-p shadow:=true -p cmd_vel_gate:=twist | passes no commands"
      })
  void refusesParametersThatCannotWork(String line, String why) {
    assertThatThrownBy(() -> parameters(line))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(why);
  }

  private static Parameters parameters(String line) {
    return parse(line).parameters(DEFAULTS);
  }

  private String file(String yaml) throws IOException {
    return "--params-file " + Files.writeString(Files.createTempFile(folder, "p", ".yaml"), yaml);
  }

  @ParameterizedTest
  @CsvSource({
    "--ros-args, ~/reset, /diflo/reset",
    "-r __ns:=/r1 -r __node:=guard, ~/reset, /r1/guard/reset",
    "-r __ns:=/, cmd_vel, /cmd_vel",
    "-r __ns:=/r1, cmd_vel, /r1/cmd_vel",
    "-r __ns:=/r1, /odom, /odom",
    "-r __ns:=/r1 -r /odom:=odom, /odom, /r1/odom",
    "--remap odom:=/base/odom, /odom, /base/odom",
    "-r /odom:=/first -r /odom:=/second, /odom, /first",
    "-r /odom:=/a -r /a:=/b, /odom, /a",
    "-r other:/odom:=/theirs -r diflo:/odom:=/ours, /odom, /ours",
    "-r guard:/odom:=/ours -r diflo:__node:=guard, /odom, /ours",
    "-r rostopic:///odom:=/ours, /odom, /ours",
    "-r rosservice:///odom:=/service, /odom, /odom",
    "-r ~/safety_stop:={ns}/{node}_stop -r __ns:=/r1, ~/safety_stop, /r1/diflo_stop"
  })
  void resolvesNamesByTheRulesOfRos2(String line, String name, String resolved) {
    assertThat(parse(line).names().topic(name)).isEqualTo(resolved);
  }

  @Test
  void takesACommandLineAndFilesInTheFormThatLaunchRosWrites() throws IOException {
    String shared =
        file(
            """
            /**:
              ros__parameters:
                cmd_vel_gate: false
                footprint: !!python/tuple
                - 0.2
                - 0.3
                qos_overrides./clock.subscription.depth: 1
                use_sim_time: true
            """);
    String own = file("/r1/guard:\n  ros__parameters:\n    override_seconds: 5.0\n");
    RosArguments ros =
        parse(
            "--log-level warn --ros-args -r __node:=guard -r __ns:=/r1 %s %s -e /r1 --disable-rosout-logs"
                .formatted(shared, own));
    Parameters parameters = ros.parameters(DEFAULTS);
    assertThat(ros.names().fullName()).isEqualTo("/r1/guard");
    assertThat(ros.logLevel()).contains(Level.WARN);
    assertThat(parameters.useSimTime()).isTrue();
    assertThat(parameters.gate()).isEqualTo(Parameters.Gate.OFF);
    assertThat(parameters.override()).isEqualTo(Duration.ofSeconds(5));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "/**: {%s} | true",
        "/**/diflo: {%s} | true",
        "/*/diflo: {%s} | true",
        "r1: {diflo: {%s}} | true",
        "diflo: {%s} | false",
        "/*: {%s} | false",
        "/r2/diflo: {%s} | false"
      })
  void readsOnlyTheSectionsThatNameThisNode(String yaml, boolean read) throws IOException {
    String file = file(yaml.formatted("ros__parameters: {use_sim_time: true}"));
    assertThat(parameters("-r __ns:=/r1 " + file).useSimTime()).isEqualTo(read);
  }

  @Test
  void theLastValueWinsAmongFilesAndArguments() throws IOException {
    String file = file("diflo: {ros__parameters: {max_verdict_age: 0.2}}");
    assertThat(parameters(file + " -p max_verdict_age:=0.3").maxVerdictAge()).hasMillis(300);
    assertThat(parameters("-p max_verdict_age:=0.3 " + file).maxVerdictAge()).hasMillis(200);
    assertThat(parameters("-p other:max_verdict_age:=0.3")).isEqualTo(DEFAULTS);
  }

  @Test
  void ignoresWhatAParentLaunchFileSetsForEveryNode() {
    String others =
        "-p robot_name:=r1 -p serial_device:=/dev/ttyUSB0 -p service:=a -p max_input_rate:=5";
    assertThat(parameters(others + " -p use_sim_time:=True"))
        .isEqualTo(parameters("-p use_sim_time:=true"));
  }

  @Test
  void theNodesOwnLogLevelWinsOverTheGeneralOne() {
    String line =
        "-r __ns:=/r1 --log-level r1.diflo:=debug --log-level rcl:=warn --log-level FATAL";
    assertThat(parse(line).logLevel()).contains(Level.DEBUG);
  }

  @Test
  void theShippedParameterFilesKeepTheSafeDefaults() {
    Parameters base = parameters("--params-file ../launch/diflo/config/base.yaml");
    assertThat(base).isEqualTo(parameters("-p device:=cpu -p cmd_vel_gate:=twist_stamped"));
    Parameters arm = parameters("--params-file ../launch/diflo/config/arm.yaml");
    assertThat(arm).isEqualTo(parameters("-p device:=cpu"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-r | needs a value",
        "-r odom | needs name:=value",
        "odom:=base | put -r before",
        "--param-file x | did you mean --params-file?",
        "-r __ns:=r1 | is not a namespace",
        "-r __node:=a/b | is not a node name",
        "-r /odom:=/2d | is not a topic name",
        "-p use_simtime:=true | did you mean use_sim_time?",
        "-p cmd_vel_gaet:=twist | did you mean cmd_vel_gate?",
        "-p diflo:robot_name:=r1 | has no parameter 'robot_name'",
        "-p use_sim_time:=maybe | true or false",
        "-p max_verdict_age:=0 | from 0.02 to 10",
        "-p max_verdict_age:=.nan | from 0.02 to 10",
        "-p override_seconds:=3600 | from 0 to 30",
        "-p cmd_vel_gate:=true | one of off, twist, twist_stamped",
        "-p state_dir:=[a] | not a list or a group",
        "--params-file nowhere.yaml | no such parameter file"
      })
  void refusesInOneLine(String line, String reason) {
    assertRefused(line, reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "use_sim_time: true | :1: expected a node's name",
        "ros__parameters: {} | belongs under a node's name",
        "diflo: {ros__parameters: {overide_seconds: 1}} | did you mean override_seconds?",
        "diflo: {ros__parameters: [ | not YAML",
        "a: &loop {b: *loop} | expected a node's name"
      })
  void refusesABadFileInOneLine(String yaml, String reason) throws IOException {
    assertRefused(file(yaml), reason);
  }

  private static void assertRefused(String line, String reason) {
    assertThatThrownBy(() -> parameters(line))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(reason)
        .hasMessageNotContaining("\n");
  }
}
