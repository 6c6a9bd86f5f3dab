package io.diflo.node.output;

import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import java.util.ArrayList;
import java.util.List;

/** Draws sampled paths as one marker, which RViz shows without {@code diflo_msgs}. */
final class PathMarkers {
  private static final MessageType MARKER = BuiltInTypes.get("visualization_msgs/Marker");
  private static final MessageType POINT = BuiltInTypes.get("geometry_msgs/Point");

  /** The marker type whose points come in pairs, one for each segment. */
  private static final int LINE_LIST = 5;

  private static final double LINE_WIDTH_METRES = 0.01;

  /** So that the paths vanish when a stop withholds them. */
  private static final int LIFETIME_NANOS = 500_000_000;

  private PathMarkers() {}

  static Message of(List<List<Pose>> paths) {
    List<Message> points = new ArrayList<>();
    for (List<Pose> path : paths) {
      List<Message> corners = path.stream().map(pose -> point(pose.position())).toList();
      for (int i = 1; i < corners.size(); i++) {
        points.addAll(corners.subList(i - 1, i + 1));
      }
    }
    Pose start = paths.get(0).get(0);
    Message marker =
        Message.builder(MARKER)
            .stamp(start.stampNanos())
            .set("header.frame_id", start.frame())
            .set("ns", "sampled_paths")
            .set("type", LINE_LIST)
            .set("pose.orientation.w", 1.0)
            .set("scale.x", LINE_WIDTH_METRES)
            .set("color.r", 0.12)
            .set("color.g", 0.39)
            .set("color.b", 0.78)
            .set("color.a", 0.6)
            .set("lifetime.nanosec", LIFETIME_NANOS)
            .setMessages("points", points)
            .build();
    return Message.builder(Output.SAMPLED_PATHS.type())
        .setMessages("markers", List.of(marker))
        .build();
  }

  private static Message point(Vector at) {
    return Message.builder(POINT).set("x", at.x()).set("y", at.y()).set("z", at.z()).build();
  }
}
