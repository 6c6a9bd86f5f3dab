package io.diflo.model.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.diflo.model.signal.Series;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.cdr.Cdr;
import io.diflo.msgs.recording.BagWriter;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What init takes and leaves out. Each recording has 30 s at 50 Hz, as functions of time. */
class ChannelChoiceTest {
  private static final int STEPS = 1500;
  private static final long PERIOD_NANOS = 20_000_000;
  private static final long START_NANOS = 1_700_000_000_000_000_000L;

  @TempDir Path folder;
  private final Random random = new Random(1);
  private final Map<String, DoubleUnaryOperator> columns = new LinkedHashMap<>();

  private double noise(double deviation) {
    return deviation * random.nextGaussian();
  }

  private Recording table(String name) throws IOException {
    StringBuilder csv = new StringBuilder("time," + String.join(",", columns.keySet()) + "\n");
    for (int step = 0; step < STEPS; step++) {
      double t = step / 50.0;
      csv.append(
          columns.values().stream()
              .map(f -> "," + f.applyAsDouble(t))
              .collect(joining("", "" + t, "\n")));
    }
    return Recording.open(Files.writeString(folder.resolve(name), csv));
  }

  /** Each topic gives any number of messages a step. They carry eight bytes too many. */
  private Recording bag(String name, Map<String, DoubleFunction<List<Message.Builder>>> topics) {
    try (BagWriter bag = BagWriter.create(folder.resolve(name))) {
      for (int step = 0; step < STEPS; step++) {
        long nanos = START_NANOS + step * PERIOD_NANOS;
        for (var topic : topics.entrySet()) {
          for (Message.Builder draft : topic.getValue().apply(step / 50.0)) {
            Message message =
                (draft.build().type().hasHeader() ? draft.stamp(nanos) : draft).build();
            byte[] cdr = Cdr.encode(message);
            bag.write(
                Delivery.of(
                    topic.getKey(), nanos, message.type(), Arrays.copyOf(cdr, cdr.length + 8)));
          }
        }
      }
    }
    return Recording.open(folder.resolve(name));
  }

  private static Message.Builder message(String type) {
    return Message.builder(BuiltInTypes.get(type));
  }

  private static List<Message.Builder> imu(double t) {
    return List.of(message("sensor_msgs/Imu").set("angular_velocity.z", Math.sin(t)));
  }

  private static List<String> channels(Proposal proposal) {
    return proposal.config().channels().stream().map(RobotConfig.Entry::name).toList();
  }

  private static void assertLeftOut(Proposal proposal, String reason, String... names) {
    assertThat(
            proposal.leftOut().entrySet().stream()
                .filter(entry -> entry.getKey().contains(reason))
                .flatMap(entry -> entry.getValue().stream()))
        .as(proposal.leftOut().toString())
        .contains(names);
  }

  @Test
  void leavesOutHousekeepingByItsValues() throws IOException {
    columns.put("a", t -> Math.sin(2 * t) + noise(0.01));
    columns.put("crc", t -> random.nextInt(Integer.MAX_VALUE));
    columns.put("gyro_integral_dt", t -> Math.rint(4000 + noise(5)));
    columns.put("arming", t -> t < 5 ? 1 : 2);
    columns.put("eph", t -> 1 + noise(0.01));
    columns.put("Grad", t -> 30 + t / 10 + noise(0.05));
    columns.put("power_v", t -> 28 - 0.3 * Math.sin(2 * t));
    columns.put("frame", t -> Math.rint(50 * t) % 256);
    Proposal proposal = Proposal.of(List.of(table("log.csv")));

    assertThat(channels(proposal)).containsExactly("a");
    assertLeftOut(proposal, "checksum", "crc");
    assertLeftOut(proposal, "keeps to a level", "gyro_integral_dt", "eph");
    assertLeftOut(proposal, "flag", "arming");
    assertLeftOut(proposal, "wanders", "Grad");
    assertLeftOut(proposal, "voltage", "power_v");
    assertLeftOut(proposal, "counter", "frame");
  }

  @Test
  void leavesOutAPoseUnderUnfamiliarNames() throws IOException {
    columns.put("a", t -> 0.01 * Math.sin(3 * t));
    columns.put("e0", t -> Math.cos(t) * Math.cos(0.1 * Math.sin(5 * t)));
    columns.put("e1", t -> Math.cos(t) * Math.sin(0.1 * Math.sin(5 * t)));
    columns.put("e2", t -> Math.sin(t) * Math.sin(0.1 * Math.sin(5 * t)));
    columns.put("e3", t -> Math.sin(t) * Math.cos(0.1 * Math.sin(5 * t)));
    columns.put("PN", t -> 20 * Math.sin(t / 5));
    columns.put("Kurs", t -> 70.5 * t % 360);
    Proposal proposal = Proposal.of(List.of(table("log.csv")));

    assertThat(channels(proposal)).containsExactly("a");
    assertLeftOut(proposal, "quaternion", "e0", "e1", "e2", "e3");
    assertLeftOut(proposal, "wanders", "PN");
    assertLeftOut(proposal, "heading", "Kurs");
  }

  @Test
  void keepsRampsErrorsStepsAndOffsetMotion() throws IOException {
    columns.put("lane_d_lat", t -> 0.2 * Math.sin(2 * t));
    columns.put("velocity", t -> 3 * (1 - Math.exp(-t / 9)));
    columns.put("force", t -> 400 * Math.exp(-t / 9));
    columns.put("u", t -> 50 * (Math.floor(t) % 3));
    columns.put("w", t -> Math.floor(t) % 3 + noise(0.1));
    columns.put("ch1", t -> 1500 + 50 * Math.sin(3 * t));
    columns.put("x", t -> Math.sin(4 * t));
    columns.put("ch2", t -> 9.8 + noise(0.05));

    assertThat(channels(Proposal.of(List.of(table("log.csv")))))
        .containsExactlyElementsOf(columns.keySet());
  }

  @Test
  void leavesOutALevelThatDiffersBetweenRunsUnlessItIsAJoints() throws IOException {
    columns.put("a", t -> Math.sin(2 * t));
    columns.put("q1", t -> 1 + noise(0.001));
    columns.put("b", t -> 5 + Math.sin(3 * t));
    Recording monday = table("monday.csv");
    columns.put("q1", t -> 2 + noise(0.001));
    columns.put("b", t -> 15 + Math.sin(3 * t));
    Proposal proposal = Proposal.of(List.of(monday, table("tuesday.csv")));

    assertThat(channels(proposal)).containsExactly("a", "q1");
    assertLeftOut(proposal, "differs between recordings", "b");
  }

  @Test
  void listsALongArrayAndEachElementOfAShortOneByItself() {
    String type = "std_msgs/Float32MultiArray";
    Proposal proposal =
        Proposal.of(
            List.of(
                bag(
                    "bag",
                    Map.of(
                        "/load", t -> List.of(message(type).set("data", new double[100])),
                        "/servo",
                            t ->
                                List.of(
                                    message(type).set("data", new double[] {Math.sin(t), 1}))))));

    assertThat(channels(proposal)).containsExactly("/servo/data[0]");
    assertLeftOut(proposal, "more than 64", "/load/data[]");
    assertLeftOut(proposal, "never changes", "/servo/data[1]");
  }

  @Test
  void takesAMeasuredTwistBesideAnImuButNoCommand() {
    Proposal proposal =
        Proposal.of(
            List.of(
                bag(
                    "bag",
                    Map.of(
                        "/imu", ChannelChoiceTest::imu,
                        "/dvl",
                            t ->
                                List.of(
                                    message("geometry_msgs/TwistStamped")
                                        .set("twist.linear.x", Math.cos(t))),
                        "/cmd_vel",
                            t ->
                                List.of(
                                    message("geometry_msgs/Twist")
                                        .set("linear.x", Math.cos(t)))))));

    assertThat(channels(proposal))
        .containsExactlyInAnyOrder("/imu/angular_velocity.z", "/dvl/twist.linear.x");
    assertLeftOut(proposal, "input_only", "/cmd_vel/linear.x");
  }

  @Test
  void leavesOutASlowReportBesideFastSignals() {
    DoubleFunction<List<Message.Builder>> everySecond =
        t -> t % 1 == 0 ? List.of(message("std_msgs/Float64").set("data", Math.cos(t))) : List.of();
    Proposal proposal =
        Proposal.of(
            List.of(bag("bag", Map.of("/imu", ChannelChoiceTest::imu, "/gps_speed", everySecond))));

    assertThat(proposal.config().rateHz()).hasValue(50);
    assertLeftOut(proposal, "more slowly", "/gps_speed/data");
  }

  @Test
  void neverTakesACommandThatFallsSilent() {
    DoubleFunction<List<Message.Builder>> bursts =
        t ->
            t % 10 < 9
                ? List.of(message("geometry_msgs/Twist").set("linear.x", Math.cos(t)))
                : List.of();

    assertThatThrownBy(() -> Proposal.of(List.of(bag("bag", Map.of("/cmd_vel", bursts)))))
        .hasMessageContaining("/cmd_vel/linear.x: a command, with no state");
  }

  @Test
  void watchesTheRollAndPitchOfAnImuThatGivesOnlyItsOrientation() {
    DoubleFunction<List<Message.Builder>> rocking =
        t -> {
          double roll = 0.2 * Math.sin(3 * t);
          double pitch = 0.1 * Math.cos(2 * t);
          // The product of a yaw of t, the pitch and the roll.
          double w = Math.cos(pitch / 2) * Math.cos(roll / 2);
          double x = Math.cos(pitch / 2) * Math.sin(roll / 2);
          double y = Math.sin(pitch / 2) * Math.cos(roll / 2);
          double z = -Math.sin(pitch / 2) * Math.sin(roll / 2);
          double cos = Math.cos(t / 2);
          double sin = Math.sin(t / 2);
          return List.of(
              message("sensor_msgs/Imu")
                  .set("orientation.w", cos * w - sin * z)
                  .set("orientation.x", cos * x - sin * y)
                  .set("orientation.y", cos * y + sin * x)
                  .set("orientation.z", cos * z + sin * w));
        };
    Recording bag = bag("bag", Map.of("/imu", rocking));
    Proposal proposal = Proposal.of(List.of(bag));
    Series series =
        Series.of(bag, Setup.of(proposal.config(), List.of(bag)).inputs(), PERIOD_NANOS);

    assertThat(channels(proposal))
        .containsExactly("/imu/orientation.roll", "/imu/orientation.pitch");
    assertThat(series.samples().get(100).values())
        .containsExactly(new double[] {0.2 * Math.sin(6), 0.1 * Math.cos(4)}, within(1e-9));
  }

  @Test
  void refusesToDropUnseenAChannelThatOneRecordingLacks() {
    Recording both =
        bag("both", Map.of("/a", ChannelChoiceTest::imu, "/b", ChannelChoiceTest::imu));
    Proposal proposal =
        Proposal.of(List.of(both, bag("one", Map.of("/a", ChannelChoiceTest::imu))));

    assertThatThrownBy(proposal::requireLossless)
        .hasMessageContaining("/b/angular_velocity.z: missing from " + folder.resolve("one"));
  }

  @Test
  void refusesToDropUnseenAChannelPastTheLimit() throws IOException {
    columns.put("a", t -> Math.sin(2 * t));
    IntStream.range(0, RobotConfig.MAX_CHANNELS)
        .forEach(i -> columns.put("force" + i, t -> Math.rint(t) % 3));

    assertThatThrownBy(Proposal.of(List.of(table("log.csv")))::requireLossless)
        .hasMessageContaining("a: past the limit of 128");
  }

  @Test
  void tellsTwoSourcesFromNoiseAndFromAFlickeringCount() {
    assertThat(showsTwoSources(i -> i % 2 == 0 ? Math.sin(i / 50) : 0.5 + Math.sin(i / 50)))
        .isTrue();
    assertThat(showsTwoSources(i -> i % 6 == 0 ? 0 : 2 + Math.sin(i / 50) + noise(0.01))).isTrue();
    assertThat(showsTwoSources(i -> i % 2 == 0 ? Double.NaN : Math.sin(i / 50))).isTrue();
    assertThat(showsTwoSources(i -> noise(1))).isFalse();
    assertThat(showsTwoSources(i -> Math.rint(3 * Math.sin(i / 200) + noise(0.3)))).isFalse();
  }

  @Test
  void namesTheFieldAboutWhichTwoPublishersDisagree() {
    Recording bag =
        bag("bag", Map.of("/imu", t -> List.of(imu(t).get(0), message("sensor_msgs/Imu"))));
    PrintStream original = System.err;
    var warnings = new ByteArrayOutputStream();
    System.setErr(new PrintStream(warnings, true, UTF_8));
    try {
      Setup setup = Setup.of(Proposal.of(List.of(bag)).config(), List.of(bag));
      try (var replayed = new SourceConflicts(bag, setup.inputs().in(bag))) {
        bag.read(Set.of("/imu"), replayed);
      }
    } finally {
      System.setErr(original);
    }

    assertThat(warnings.toString(UTF_8).lines())
        .hasSize(2)
        .allMatch(line -> line.contains("disagree about /imu/angular_velocity.z:"));
  }

  private static boolean showsTwoSources(DoubleUnaryOperator ofStep) {
    SourceCheck check = new SourceCheck();
    IntStream.range(0, STEPS)
        .forEach(i -> check.add(START_NANOS + i * PERIOD_NANOS, ofStep.applyAsDouble(i)));
    return check.showsTwoSources();
  }
}
