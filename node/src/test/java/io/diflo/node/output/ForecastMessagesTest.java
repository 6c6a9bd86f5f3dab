package io.diflo.node.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.model.signal.Channel;
import io.diflo.model.signal.InputTopic;
import io.diflo.model.signal.Inputs;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.Scaling;
import io.diflo.model.window.WindowSpec;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.node.monitor.ScoredWindow;
import io.diflo.node.monitor.StampedOdometry;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The horizon is one second, in ten points. */
class ForecastMessagesTest {
  private static final long STAMP_NANOS = 7_000_000_000L;
  private static final String JOINTS = "sensor_msgs/JointState";
  private static final FeatureLayout BASE =
      layout("nav_msgs/Odometry", "twist.twist.linear.x", "twist.twist.angular.z");

  /** A field that begins with {@code >} is an input only. */
  private static FeatureLayout layout(String type, String... fields) {
    List<Channel> channels =
        Arrays.stream(fields)
            .map(
                field ->
                    new Channel(
                        field,
                        Optional.of(
                            new Channel.Source("/t", field.replace(">", ""), Optional.empty())),
                        Optional.empty(),
                        field.startsWith(">"),
                        1))
            .toList();
    return new FeatureLayout(
        new Inputs(channels, List.of(InputTopic.of("/t", BuiltInTypes.get(type), true))),
        WindowSpec.of(50, 0.06, 1),
        new Scaling(List.of()),
        List.of());
  }

  /** Predicted channel c is 10 p + c at point p. */
  private static Message trajectory(FeatureLayout layout) {
    int columns = layout.predictedChannels().size();
    double[] horizon =
        IntStream.range(0, layout.targets())
            .mapToDouble(i -> i / columns * 10 + i % columns)
            .toArray();
    var reading =
        new ScoredWindow(new double[0], horizon, 0, 1, OptionalDouble.empty(), Optional.empty());
    return JointForecast.of(layout).orElseThrow().message(STAMP_NANOS, reading);
  }

  @Test
  void aTrajectoryCountsFromTheObservationAndLinesItsArraysUpWithItsNames() {
    Message trajectory =
        trajectory(
            layout(
                JOINTS, ">effort[a]", "velocity[b]", "position[a]", "position[b]", "velocity[a]"));
    assertThat(trajectory.stampNanos()).hasValue(STAMP_NANOS);
    assertThat(trajectory.texts("joint_names")).containsExactly("a", "b");
    assertThat(trajectory.messages("points")).hasSize(10);
    assertThat(trajectory.integer("points[0].time_from_start.nanosec")).isEqualTo(100_000_000);
    Message last = trajectory.message("points[9]");
    assertThat(last.integer("time_from_start.sec")).isEqualTo(1);
    assertThat(last.integer("time_from_start.nanosec")).isZero();
    assertThat(last.numbers("positions")).containsExactly(91, 92);
    assertThat(last.numbers("velocities")).containsExactly(93, 90);
    assertThat(last.numbers("effort")).isEmpty();
  }

  @Test
  void anArrayThatMissesAJointIsLeftEmpty() {
    Message first =
        trajectory(layout(JOINTS, "velocity[a]", "velocity[b]", "effort[a]")).message("points[0]");
    assertThat(first.numbers("velocities")).containsExactly(0, 1);
    assertThat(first.numbers("positions")).isEmpty();
    assertThat(first.numbers("effort")).isEmpty();
  }

  @Test
  void thereIsNoTrajectoryWithoutNamedJointsAndNoPathWithoutATwist() {
    assertThat(JointForecast.of(layout(JOINTS, "position[0]"))).isEmpty();
    assertThat(JointForecast.of(BASE)).isEmpty();
    assertThat(PathForecast.of(layout(JOINTS, "position[a]"))).isEmpty();
  }

  /** A base at (1, 2) that faces along y, and holds its twist. */
  private static Optional<Message> path(double speed, double turn, long poseNanos, double scale) {
    Message odometry =
        Message.builder(BuiltInTypes.get("nav_msgs/Odometry"))
            .set("header.frame_id", "r1/odom")
            .set("child_frame_id", "r1/base_link")
            .set("pose.pose.position.x", 1.0)
            .set("pose.pose.position.y", 2.0)
            .set("pose.pose.orientation.z", scale)
            .set("pose.pose.orientation.w", scale)
            .build();
    double[] horizon = IntStream.range(0, 20).mapToDouble(i -> i % 2 == 0 ? speed : turn).toArray();
    var pose = Optional.of(new StampedOdometry(poseNanos, odometry));
    var reading =
        new ScoredWindow(new double[] {speed, turn}, horizon, 0, 1, OptionalDouble.empty(), pose);
    return PathForecast.of(BASE).orElseThrow().message(STAMP_NANOS, reading);
  }

  @Test
  void aPathIsTheArcOfTheBodysTwistInTheOdometrysFrame() {
    Message path = path(2, 0.5, STAMP_NANOS, -Math.sqrt(0.5)).orElseThrow();
    assertThat(path.text("header.frame_id")).isEqualTo("r1/odom");
    assertThat(path.stampNanos()).hasValue(STAMP_NANOS);
    assertThat(path.messages("poses")).hasSize(11);
    for (int point = 0; point <= 10; point++) {
      Message pose = path.messages("poses").get(point);
      double turned = 0.05 * point;
      assertThat(pose.text("header.frame_id")).isEqualTo("r1/odom");
      assertThat(pose.stampNanos()).hasValue(STAMP_NANOS + point * 100_000_000L);
      assertThat(pose.number("pose.position.x")).isCloseTo(4 * Math.cos(turned) - 3, within(1e-4));
      assertThat(pose.number("pose.position.y")).isCloseTo(4 * Math.sin(turned) + 2, within(1e-4));
      double yaw =
          2 * Math.atan(pose.number("pose.orientation.z") / pose.number("pose.orientation.w"));
      assertThat(yaw).isCloseTo(Math.PI / 2 + turned, within(1e-9));
    }
  }

  @Test
  void aPoseOlderThanTheObservationIsCarriedForwardToIt() {
    Message first = path(2, 0, STAMP_NANOS - 50_000_000, 1).orElseThrow().message("poses[0]");
    assertThat(first.stampNanos()).hasValue(STAMP_NANOS);
    assertThat(first.number("pose.position.y")).isCloseTo(2.1, within(1e-9));
  }

  @Test
  void thereIsNoPathFromAPoseWithoutAnOrientation() {
    assertThat(path(2, 0, STAMP_NANOS, 0)).isEmpty();
    assertThat(path(2, 0, STAMP_NANOS, Double.NaN)).isEmpty();
  }
}
