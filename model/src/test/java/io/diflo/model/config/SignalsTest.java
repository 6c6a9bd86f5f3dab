package io.diflo.model.config;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.diflo.model.Pendulum;
import io.diflo.model.device.Device;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.signal.Channel;
import io.diflo.model.signal.InputTopic;
import io.diflo.model.signal.Inputs;
import io.diflo.model.signal.Series;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.BagWriter;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.table.TableOptions;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From a recording and a robot.yaml to the values that the model sees. Messages come at 50 Hz. */
class SignalsTest {
  private static final long PERIOD_NANOS = 20_000_000;
  private static final long START_NANOS = 1_700_000_000_000_000_000L;
  private static final MessageType IMU = BuiltInTypes.get("sensor_msgs/Imu");
  private static final int COUNT = 200;

  @TempDir Path folder;

  private interface Robot {
    /** The messages of one period, by topic. */
    void publish(int step, BiConsumer<String, Message.Builder> topic);
  }

  private Recording record(String name, Robot robot) {
    try (BagWriter bag = BagWriter.create(folder.resolve(name))) {
      for (int step = 0; step < COUNT; step++) {
        long nanos = stamp(step);
        robot.publish(
            step, (topic, message) -> bag.write(Delivery.of(topic, nanos, message.build())));
      }
    }
    return Recording.open(folder.resolve(name));
  }

  private static long stamp(int step) {
    return START_NANOS + step * PERIOD_NANOS;
  }

  private static Message.Builder imu(int step) {
    return Message.builder(IMU).stamp(stamp(step)).set("angular_velocity.z", Math.sin(step));
  }

  /** A robot that turns at 5 rad/s, and so all the way round three times. */
  private static Message.Builder turning(int step, int sign) {
    return imu(step)
        .set("orientation.z", sign * Math.sin(0.05 * step))
        .set("orientation.w", sign * Math.cos(0.05 * step));
  }

  private Recording joint(String name, DoubleUnaryOperator position) {
    return record(
        "joint",
        (step, topic) ->
            topic.accept(
                "/joints",
                Message.builder(BuiltInTypes.get("sensor_msgs/JointState"))
                    .stamp(stamp(step))
                    .setTexts("name", List.of(name))
                    .set("position", new double[] {position.applyAsDouble(0.1 * step)})));
  }

  private Recording table(String header, IntFunction<String> cells) {
    String rows =
        IntStream.range(0, COUNT)
            .mapToObj(i -> i / 50.0 + "," + cells.apply(i))
            .collect(joining("\n"));
    return Pendulum.write(folder.resolve("log.csv"), "time," + header + "\n" + rows);
  }

  private Setup setup(String yaml, Recording recording) throws IOException {
    return Setup.of(
        RobotYaml.read(Files.writeString(folder.resolve("robot.yaml"), yaml)), List.of(recording));
  }

  private Setup setupOf(String channel, Recording recording) throws IOException {
    return setup("channels: [{" + channel + "}]", recording);
  }

  private Setup init(Recording recording) throws IOException {
    return setup(ProposalYaml.of(Proposal.of(List.of(recording)), TableOptions.NONE), recording);
  }

  private static List<String> names(Setup setup) {
    return setup.inputs().channels().stream().map(Channel::name).toList();
  }

  private static double[] values(Setup setup, int channel, Recording recording) {
    Series series = Series.of(recording, setup.inputs(), PERIOD_NANOS);
    assertThat(series.stretches()).hasSize(1);
    return series.samples().stream().mapToDouble(sample -> sample.values()[channel]).toArray();
  }

  private static double[] expected(DoubleUnaryOperator ofAngle) {
    return IntStream.range(0, COUNT)
        .mapToDouble(step -> ofAngle.applyAsDouble(0.1 * step))
        .toArray();
  }

  @Test
  void aQuaternionAndItsNegativeGiveTheSameSmoothValues() throws IOException {
    Recording steady = record("steady", (step, topic) -> topic.accept("/imu", turning(step, 1)));
    Recording flipping =
        record(
            "flipping",
            (step, topic) -> topic.accept("/imu", turning(step, step % 3 == 0 ? -1 : 1)));
    Setup setup = setupOf("topic: /imu, field: orientation.z", steady);

    assertThat(names(setup)).containsExactly("/imu/orientation.z * /imu/orientation.w");
    assertThat(values(setup, 0, flipping))
        .containsExactly(values(setup, 0, steady))
        .containsExactly(expected(yaw -> Math.sin(yaw) / 2), within(1e-9));
  }

  @Test
  void aToolThatPointsDownIsMeasuredAgainstItsLargestComponent() throws IOException {
    Recording log =
        table("qx,qy,qz,qw", i -> i % 2 == 0 ? "0.995,0.1,0,1e-4" : "-0.995,-0.1,0,1e-4");

    assertThat(values(setupOf("column: qy", log), 0, log))
        .containsOnly(new double[] {0.0995}, within(1e-9));
  }

  @Test
  void anAngleThatWrapsAtPiHasNoSeam() throws IOException {
    Recording bag = joint("pan", angle -> Math.IEEEremainder(angle, 2 * Math.PI));
    Setup setup = setupOf("topic: /joints, field: 'position[pan]'", bag);

    assertThat(values(setup, 0, bag)).containsExactly(expected(Math::sin), within(1e-9));
    assertThat(values(setup, 1, bag)).containsExactly(expected(Math::cos), within(1e-9));
    assertThat(setup.inputs().channels().get(0).source().orElseThrow().field())
        .isEqualTo("sin(position[pan])");
  }

  @Test
  void degreesWrapTooButACommandThatSwingsIsNoAngle() throws IOException {
    Recording log =
        table(
            "heading,thrust", i -> Math.toDegrees(0.1 * i) % 360 + (i % 2 == 0 ? ",3.1" : ",-3.1"));

    assertThat(values(setupOf("column: heading", log), 0, log))
        .containsExactly(expected(Math::sin), within(1e-9));
    assertThat(names(setupOf("column: thrust", log))).containsExactly("thrust");
    assertThat(names(setupOf("column: thrust, as: radians", log)))
        .containsExactly("sin(thrust)", "cos(thrust)");
    assertThat(names(setupOf("column: heading, as: value", log))).containsExactly("heading");
  }

  @Test
  void aModelFolderKeepsItsFormulas() throws IOException {
    String rows =
        IntStream.range(0, 3000)
            .mapToObj(i -> i / 50.0 + "," + Math.IEEEremainder(0.1 * i, 2 * Math.PI))
            .collect(joining("\n"));
    Recording log = Pendulum.write(folder.resolve("log.csv"), "time,roll\n" + rows);
    Pendulum.train(List.of(log), folder.resolve("model"), 20, 1, Device.CPU);

    Inputs stored = new ModelFolder(folder.resolve("model")).read().layout().inputs();
    assertThat(stored).isEqualTo(init(log).inputs());
    assertThat(stored.channels()).hasSize(2).allMatch(channel -> channel.formula().isPresent());
  }

  @ParameterizedTest
  @CsvSource({"spindle, false", "left_wheel, false", "left_wheel, true"})
  void aJointThatTurnsWithoutEndIsWatchedByItsRate(String name, boolean wraps) throws IOException {
    Recording bag = joint(name, angle -> wraps ? angle % (2 * Math.PI) : 1000 + angle);
    Setup setup = setupOf("topic: /joints, field: 'position[" + name + "]'", bag);

    assertThat(values(setup, 0, bag))
        .hasSize(COUNT - 1)
        .containsOnly(new double[] {5}, within(1e-6));
  }

  @Test
  void twoSensorsOnOneTopicAreKeptApartByTheirFrames() throws IOException {
    Recording bag =
        record(
            "two",
            (step, topic) -> {
              topic.accept("/imu", imu(step).set("header.frame_id", "base"));
              topic.accept("/imu", imu(step).set("angular_velocity.z", 9.0 + step % 2));
            });
    Setup setup = init(bag);

    assertThat(names(setup))
        .containsExactly("/imu/angular_velocity.z@", "/imu/angular_velocity.z@base");
    assertThat(values(setup, 0, bag)).containsOnly(9, 10);
    assertThatThrownBy(() -> setupOf("topic: /imu, field: angular_velocity.z", bag))
        .hasMessageContainingAll("robot.yaml:1", "'frame:'", "'base'");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTopicWithZeroStampsOrAClockOfItsOwnStillLinesUp(boolean sinceBoot) throws IOException {
    Recording bag =
        record(
            "clocks",
            (step, topic) -> {
              topic.accept("/a", imu(step));
              topic.accept("/b", imu(step).stamp(sinceBoot ? (step + 1) * PERIOD_NANOS : 0));
            });
    Setup setup = init(bag);

    assertThat(setup.inputs().topics())
        .extracting(InputTopic::stamped)
        .containsExactly(!sinceBoot, false);
    assertThat(values(setup, 1, bag)).hasSizeGreaterThan(COUNT - 3);
  }

  @Test
  void aBagThatStartsIn1970HasOneBreakAndItsTrueLength() throws IOException {
    try (BagWriter bag = BagWriter.create(folder.resolve("boot"))) {
      for (int step = 0; step < COUNT; step++) {
        long nanos = step < 50 ? (step + 900) * PERIOD_NANOS : stamp(step);
        bag.write(Delivery.of("/imu", nanos, imu(step).stamp(nanos).build()));
      }
    }
    Recording bag = Recording.open(folder.resolve("boot"));
    Setup setup = init(bag);
    Series series = Series.of(bag, setup.inputs(), setup.windowSpec().periodNanos());

    assertThat(series.stretches()).extracting(List::size).containsExactly(50, 150);
    assertThat(series.secondsAt(series.samples().get(COUNT - 1))).isCloseTo(4, within(0.05));
  }

  @Test
  void initTurnsToARobotsOwnTypesWhenItHasNoStandardOnes() throws IOException {
    MessageType pump =
        MessageType.parse("acme/Pump", "string name\nfloat32[] bar\nuint8[] image\nuint32 seq");
    Recording bag =
        record(
            "own",
            (step, topic) -> {
              double[] bar = step == 0 ? new double[0] : new double[] {Math.sin(step), 2};
              double[] image = new double[1000];
              Arrays.fill(image, step % 2);
              topic.accept(
                  "/pump",
                  Message.builder(pump)
                      .set("bar", bar)
                      .set("image", image)
                      .set("seq", (long) step));
              topic.accept(
                  "/rosout",
                  Message.builder(BuiltInTypes.get("rcl_interfaces/Log")).set("line", step % 7L));
            });

    assertThat(names(init(bag))).containsExactly("/pump/bar[0]");
    assertThat(Proposal.of(List.of(bag)).leftOut())
        .containsEntry("not the robot's own state", Set.of("/rosout"));
  }

  @Test
  void initKeepsWithinTheLimitOnChannels() throws IOException {
    String header = IntStream.range(0, 130).mapToObj(i -> "force" + i).collect(joining(","));
    Recording log = table(header, i -> String.join(",", Collections.nCopies(130, "" + i % 3)));

    assertThat(names(init(log))).hasSize(RobotConfig.MAX_CHANNELS);
  }

  @Test
  void aTransformIsPickedByItsChildFrame() throws IOException {
    Recording bag =
        record(
            "tf",
            (step, topic) -> {
              for (String child : List.of("hand", "foot")) {
                Message transform =
                    Message.builder(BuiltInTypes.get("geometry_msgs/TransformStamped"))
                        .set("child_frame_id", child)
                        .set("transform.translation.z", child.equals("foot") ? 1.0 : 7.0)
                        .build();
                topic.accept(
                    "/tf",
                    Message.builder(BuiltInTypes.get("tf2_msgs/TFMessage"))
                        .setMessages("transforms", List.of(transform)));
              }
            });
    Setup setup = setupOf("topic: /tf, field: 'transforms[foot].transform.translation.z'", bag);

    assertThat(values(setup, 0, bag)).containsOnly(1);
  }
}
