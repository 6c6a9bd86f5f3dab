package io.diflo.model.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.model.pipeline.NormalRuns;
import io.diflo.model.pipeline.PreparedRuns;
import io.diflo.model.pipeline.TrainingRequest;
import io.diflo.model.signal.Channel;
import io.diflo.model.signal.Nanos;
import io.diflo.model.signal.Series;
import io.diflo.model.signal.Tick;
import io.diflo.model.window.FeatureLayout;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.BagWriter;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.table.TableOptions;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Commands, flags and modes, from robot.yaml to ticks. Each bag has 10 s of an Imu at 50 Hz. */
class ControlsTest {
  private static final long START_NANOS = 1_700_000_000_000_000_000L;
  private static final String COMMAND = "topic: /cmd_vel, field: linear.x, when_silent: 0";
  private static final String MODE = "topic: /mode, field: data";

  @TempDir Path folder;
  private final List<Delivery> messages = new ArrayList<>();
  private final Random random = new Random(1);
  private int bags;

  private static Message.Builder message(String type) {
    return Message.builder(BuiltInTypes.get(type));
  }

  private void send(double seconds, String topic, Message.Builder message) {
    messages.add(Delivery.of(topic, START_NANOS + Nanos.of(seconds), message.build()));
  }

  private void mode(double seconds, String mode) {
    send(seconds, "/mode", message("std_msgs/String").set("data", mode));
  }

  private void command(double fromSeconds, double toSeconds, DoubleUnaryOperator speed) {
    for (double t = fromSeconds + 0.001; t < toSeconds; t += 0.05) {
      send(t, "/cmd_vel", message("geometry_msgs/Twist").set("linear.x", speed.applyAsDouble(t)));
    }
  }

  private Recording bag() {
    return bag(Math::sin);
  }

  /** Of the messages sent since the last bag. */
  private Recording bag(DoubleUnaryOperator turnRate) {
    for (int step = 0; step < 500; step++) {
      double t = step / 50.0;
      double measured = turnRate.applyAsDouble(t) + 0.01 * random.nextGaussian();
      Message.Builder imu = message("sensor_msgs/Imu").set("angular_velocity.z", measured);
      send(t, "/imu", imu.stamp(START_NANOS + Nanos.of(t)));
    }
    Path path = folder.resolve("bag" + bags++);
    try (BagWriter bag = BagWriter.create(path)) {
      messages.stream().sorted(Comparator.comparing(Delivery::receivedNanos)).forEach(bag::write);
    }
    messages.clear();
    return Recording.open(path);
  }

  private RobotConfig config(String yaml) throws IOException {
    return RobotYaml.read(Files.writeString(folder.resolve("robot.yaml"), yaml));
  }

  private RobotConfig imuAnd(String channel) throws IOException {
    return config("channels:\n- {topic: /imu, field: angular_velocity.z}\n- {" + channel + "}");
  }

  private Setup setup(String channel, Recording... recordings) throws IOException {
    return Setup.of(imuAnd(channel), List.of(recordings));
  }

  private static Series series(Setup setup, Recording recording) {
    return Series.of(recording, setup.inputs(), setup.windowSpec().periodNanos());
  }

  /** The last channel's value. */
  private static double at(double seconds, Series run) {
    double[] values =
        run.samples().stream()
            .filter(sample -> sample.at().stampNanos() == START_NANOS + Nanos.of(seconds))
            .findAny()
            .orElseThrow()
            .values();
    return values[values.length - 1];
  }

  private static List<String> controls(Setup setup) {
    return setup.inputs().channels().stream()
        .filter(channel -> channel.control().isPresent() && channel.inputOnly())
        .map(Channel::name)
        .toList();
  }

  @Test
  void aCommandTakesTheValueOfItsSilenceAndNoFilterTouchesIt() throws IOException {
    command(0, 6, t -> 2 + Math.sin(t) / 10);
    command(9, 9.04, t -> 5);
    Recording bag = bag();
    Setup setup = setup(COMMAND, bag);
    Series read = series(setup, bag);
    Series run =
        read.map(
            FeatureLayout.of(setup.inputs(), setup.windowSpec(), List.of(read.part(0, 250)))
                .tickFilter());

    assertThat(run.stretches()).hasSize(1);
    assertThat(at(6.1, run)).isBetween(1.9, 2.1);
    assertThat(at(6.3, run)).isZero();
    assertThat(at(9.02, run)).isEqualTo(5);
  }

  @Test
  void silenceAtTheStartCountsOnlyAfterATimeout() throws IOException {
    command(5, 6, t -> 1);
    Recording bag = bag();
    Setup setup = setup(COMMAND, bag);
    Series idle = series(setup, bag());

    assertThat(idle.secondsAt(idle.samples().get(0))).isBetween(0.25, 0.3);
    assertThat(at(5.5, idle)).isZero();
  }

  @Test
  void initProposesABurstyCommandAsAnInputThatLeavesTheRateAlone() throws IOException {
    command(1, 4, Math::cos);
    Recording bag = bag();
    String yaml = ProposalYaml.of(Proposal.of(List.of(bag)), TableOptions.NONE);
    Setup setup = Setup.of(config(yaml), List.of(bag));

    assertThat(controls(setup)).containsExactly("/cmd_vel/linear.x");
    assertThat(setup.windowSpec().rateHz()).isEqualTo(50);
    assertThat(series(setup, bag).stretches()).hasSize(1);
  }

  @Test
  void aFlagThatComesOnlyOnChangeIsHeldAlsoIntoARange() throws IOException {
    send(-3, "/loaded", message("std_msgs/Bool").set("data", false));
    send(2.01, "/loaded", message("std_msgs/Bool").set("data", true));
    Recording bag = bag();
    Setup setup = setup("topic: /loaded, field: data", bag);

    assertThat(controls(setup)).containsExactly("/loaded/data=1");
    assertThat(series(setup, bag).lastGap()).isEmpty();
    assertThat(at(2, series(setup, bag))).isZero();
    assertThat(at(2.02, series(setup, bag))).isOne();
    assertThat(at(9, series(setup, bag.between(9, 13)))).isOne();
  }

  @Test
  void aModeThatTrainingNeverSawIsAGapUntilItIsAdded() throws IOException {
    mode(0, "idle");
    mode(3, "führen, 010");
    Setup setup = setup(MODE, bag());
    mode(0, "idle");
    mode(4, "docking");
    mode(6, "idle");
    Recording docking = bag();
    Series run = series(setup, docking);

    assertThat(run.stretches()).hasSize(2);
    assertThat(run.lastGap().orElseThrow().cause()).isEqualTo(Tick.Cause.INVALID);
    assertThat(run.lastGap().orElseThrow().detail())
        .isEqualTo(
            "/mode/data is 'docking', a mode that training never saw (it saw 'führen, 010', 'idle')");
    Setup extended = setup.withModesOf(List.of(docking));
    assertThat(controls(extended)).hasSize(3).contains("/mode/data=docking");
    assertThat(series(extended, docking).stretches()).hasSize(1);
  }

  @Test
  void aModeThatRepeatsItselfKeepsItsTimeout() throws IOException {
    for (int tenths = 0; tenths < 50; tenths++) {
      mode(tenths / 10.0, "auto");
    }
    Recording bag = bag();

    assertThat(series(setup(MODE, bag), bag).lastGap().orElseThrow().detail())
        .isEqualTo("no value of /mode/data=auto for 0.50 s");
  }

  @Test
  void aHeldValueIsUnknownAfterAMessageThatCannotBeRead() throws IOException {
    mode(0, "auto");
    var type = BuiltInTypes.get("std_msgs/String");
    messages.add(Delivery.of("/mode", START_NANOS + Nanos.of(5), type, new byte[] {0, 1, 0, 0, 9}));
    Recording bag = bag();
    Series run = series(setup(MODE, bag), bag);

    assertThat(run.stretches()).hasSize(1);
    assertThat(run.lastGap().orElseThrow().detail()).startsWith("malformed message on /mode");
  }

  @Test
  void aTableMayHaveAColumnThatIsFilledOnlyOnChange() throws IOException {
    StringBuilder csv = new StringBuilder("time,speed,gear\n");
    for (int row = 0; row < 200; row++) {
      csv.append(row / 50.0 + "," + Math.sin(row) + "," + (row % 80 == 0 ? row / 80 : "") + "\n");
    }
    Recording table = Recording.open(Files.writeString(folder.resolve("log.csv"), csv));
    String yaml = "channels: [{column: speed}, {column: gear, as: mode}]";
    Setup setup = Setup.of(config(yaml), List.of(table));

    assertThat(controls(setup)).containsExactly("gear=0", "gear=1", "gear=2");
    assertThat(series(setup, table).samples()).hasSize(200);
  }

  @Test
  void theOutlierScreenCutsAJoltUnlessARareCommandCameWithIt() throws IOException {
    assertThat(outliersOfAJoltCommandedAt(1)).isOne();
    assertThat(outliersOfAJoltCommandedAt(9)).isZero();
  }

  private int outliersOfAJoltCommandedAt(double speed) throws IOException {
    List<Recording> runs = new ArrayList<>();
    for (int run = 0; run < 6; run++) {
      double jolt = run == 0 ? 8 : 0;
      command(1, 3, t -> 1);
      command(5, 5.3, t -> jolt > 0 ? speed : 1);
      runs.add(bag(t -> (t < 1 ? 0 : Math.sin(t - 1)) + (t > 5 && t < 5.3 ? jolt : 0)));
    }
    TrainingRequest request = TrainingRequest.of(imuAnd(COMMAND), runs);
    Setup setup = request.setup();
    return PreparedRuns.of(request, NormalRuns.read(runs, setup.inputs(), setup.windowSpec()))
        .leftOut()
        .size();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "when_silent: zero                   | must be one of hold, or a number",
        "when_silent: 0                      | a mode has no value for its silence",
        "when_silent: hold, timeout: 1       | held has no timeout",
        "when_silent: hold, as: rate         | goes only with",
        "as: rate                            | is text",
        "as: mode, input_only: false         | always input_only",
        "frame: map                          | no values of /mode/data@map",
      })
  void refusesWhatCannotBeMeant(String keys, String reason) {
    mode(0, "auto");
    Recording bag = bag();

    assertThatThrownBy(() -> setup(MODE + ", " + keys, bag))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("robot.yaml:3: ")
        .hasMessageContaining(reason);
  }
}
