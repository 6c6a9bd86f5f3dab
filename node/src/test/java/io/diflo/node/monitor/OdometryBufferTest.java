package io.diflo.node.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.model.signal.Channel;
import io.diflo.model.signal.InputTopic;
import io.diflo.model.signal.Inputs;
import io.diflo.model.signal.Moment;
import io.diflo.model.signal.Tick;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.Scaling;
import io.diflo.model.window.WindowSpec;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OdometryBufferTest {
  private static final MessageType ODOMETRY = BuiltInTypes.get("nav_msgs/Odometry");

  private static Channel twist(String part, String frame) {
    var source = new Channel.Source("/odom", "twist.twist." + part, Optional.of(frame));
    return new Channel(frame + part, Optional.of(source), Optional.empty(), false, 1);
  }

  private static Delivery odometry(String robot, long stampNanos) {
    Message message =
        Message.builder(ODOMETRY)
            .stamp(stampNanos)
            .set("header.frame_id", robot + "/odom")
            .set("child_frame_id", robot)
            .set("pose.pose.orientation.w", 1.0)
            .build();
    return Delivery.of("/odom", stampNanos, message);
  }

  @Test
  void ofTwoPublishersOnOneTopicAPathFollowsTheFirstAlone() {
    var channels = List.of(twist("linear.x", "tractor"), twist("angular.z", "trailer"));
    var inputs = new Inputs(channels, List.of(InputTopic.of("/odom", ODOMETRY, true)));
    var layout =
        new FeatureLayout(inputs, WindowSpec.of(50, 0.06, 0.02), new Scaling(List.of()), List.of());
    var poses = new OdometryBuffer(layout, inputs.live());

    poses.accept(odometry("tractor", 10));
    poses.accept(odometry("trailer", 20));
    var tick = new Tick.Sample(new Moment(30, 30), new double[2], new double[2], Optional.empty());
    assertThat(poses.at(tick).orElseThrow().message().text("header.frame_id"))
        .isEqualTo("tractor/odom");
    assertThat(PredictedField.twist(layout)).extracting(PredictedField::channel).containsExactly(0);
  }
}
