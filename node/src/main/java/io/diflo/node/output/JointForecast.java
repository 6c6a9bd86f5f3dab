package io.diflo.node.output;

import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.WindowSpec;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.monitor.PredictedField;
import io.diflo.node.monitor.ScoredWindow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Serializes predicted joints as a JointTrajectory. Each of its arrays must cover every joint or be
 * empty, so it names the joints whose position is predicted or, if there are none, whose velocity
 * is.
 */
final class JointForecast {
  private static final MessageType POINT = BuiltInTypes.get("trajectory_msgs/JointTrajectoryPoint");

  private final List<Message> leads;
  private final List<String> joints;
  private final List<PredictedField> positions;
  private final List<PredictedField> velocities;
  private final List<PredictedField> efforts;

  private JointForecast(FeatureLayout layout, List<String> joints) {
    WindowSpec windowSpec = layout.windowSpec();
    leads =
        windowSpec.leadTicks().stream()
            .map(ticks -> duration(Duration.ofNanos(ticks * windowSpec.periodNanos())))
            .toList();
    this.joints = joints;
    positions = allOrNone(byJoint(layout, "position"), joints);
    velocities = allOrNone(byJoint(layout, "velocity"), joints);
    efforts = allOrNone(byJoint(layout, "effort"), joints);
  }

  static Optional<JointForecast> of(FeatureLayout layout) {
    Map<String, PredictedField> placed = byJoint(layout, "position");
    var joints = List.copyOf((placed.isEmpty() ? byJoint(layout, "velocity") : placed).keySet());
    return joints.isEmpty() ? Optional.empty() : Optional.of(new JointForecast(layout, joints));
  }

  /** A joint that was chosen by its index has no name to publish. */
  private static Map<String, PredictedField> byJoint(FeatureLayout layout, String array) {
    Pattern named = Pattern.compile(array + "\\[(?!\\d+])(.*)]", Pattern.DOTALL);
    Map<String, PredictedField> fields = new LinkedHashMap<>();
    for (PredictedField field : PredictedField.in(layout, "sensor_msgs/msg/JointState")) {
      Matcher joint = named.matcher(field.source().field());
      if (joint.matches()) {
        fields.putIfAbsent(joint.group(1), field);
      }
    }
    return fields;
  }

  private static List<PredictedField> allOrNone(
      Map<String, PredictedField> fields, List<String> joints) {
    return fields.keySet().containsAll(joints)
        ? joints.stream().map(fields::get).toList()
        : List.of();
  }

  Message message(long stampNanos, ScoredWindow reading) {
    List<Message> points = new ArrayList<>();
    for (int point = 0; point < leads.size(); point++) {
      points.add(
          Message.builder(POINT)
              .set("positions", values(positions, reading, point))
              .set("velocities", values(velocities, reading, point))
              .set("effort", values(efforts, reading, point))
              .set("time_from_start", leads.get(point))
              .build());
    }
    return Message.builder(Output.JOINT_TRAJECTORY.type())
        .stamp(stampNanos)
        .setTexts("joint_names", joints)
        .setMessages("points", points)
        .build();
  }

  private static double[] values(List<PredictedField> fields, ScoredWindow reading, int point) {
    double[] values = new double[fields.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = fields.get(i).predicted(reading, point);
    }
    return values;
  }

  private static Message duration(Duration span) {
    return Message.builder(BuiltInTypes.get("builtin_interfaces/Duration"))
        .set("sec", span.toSeconds())
        .set("nanosec", (long) span.toNanosPart())
        .build();
  }
}
