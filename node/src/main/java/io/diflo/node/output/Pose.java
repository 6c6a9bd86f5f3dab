package io.diflo.node.output;

import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.monitor.StampedOdometry;

/** Where a robot is in {@code frame}, in metres, at the robot's time {@code stampNanos}. */
record Pose(String frame, long stampNanos, Vector position, Rotation orientation) {
  private static final MessageType STAMPED = BuiltInTypes.get("geometry_msgs/PoseStamped");

  static Pose in(StampedOdometry stamped) {
    Message odometry = stamped.message();
    Message pose = odometry.message("pose.pose");
    Message orientation = pose.message("orientation");
    return new Pose(
        odometry.text("header.frame_id"),
        stamped.stampNanos(),
        vector(pose.message("position")),
        Rotation.normalized(orientation.number("w"), vector(orientation)));
  }

  private static Vector vector(Message message) {
    return new Vector(message.number("x"), message.number("y"), message.number("z"));
  }

  boolean isFinite() {
    return Double.isFinite(position.dot(position) + orientation.axis().dot(orientation.axis()));
  }

  /** One midpoint step at a constant twist in the robot's own frame, in m/s and rad/s. */
  Pose after(long nanos, Vector linear, Vector angular) {
    double seconds = nanos / 1e9;
    Rotation halfTurn = Rotation.by(angular.times(seconds / 2));
    Rotation midway = orientation.then(halfTurn);
    return new Pose(
        frame,
        stampNanos + nanos,
        position.plus(midway.apply(linear.times(seconds))),
        midway.then(halfTurn));
  }

  Message message() {
    return Message.builder(STAMPED)
        .stamp(stampNanos)
        .set("header.frame_id", frame)
        .set("pose.position.x", position.x())
        .set("pose.position.y", position.y())
        .set("pose.position.z", position.z())
        .set("pose.orientation.x", orientation.axis().x())
        .set("pose.orientation.y", orientation.axis().y())
        .set("pose.orientation.z", orientation.axis().z())
        .set("pose.orientation.w", orientation.w())
        .build();
  }
}
