package io.diflo.node.output;

import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.MessageType;
import java.util.Locale;

/** The topics that diflo publishes under its node's name. */
public enum Output {
  SAFETY_STOP("std_msgs/msg/Bool"),
  STATUS("diflo_msgs/msg/Status"),
  CAUTION("std_msgs/msg/Bool"),
  SUMMARY("diflo_msgs/msg/Summary"),
  S_DOT("std_msgs/msg/Float64"),
  RISK("std_msgs/msg/Float64"),
  PREDICTION("diflo_msgs/msg/Prediction"),
  JOINT_TRAJECTORY("trajectory_msgs/msg/JointTrajectory"),
  PATH("nav_msgs/msg/Path"),
  BANDS("diflo_msgs/msg/Bands"),
  SAMPLES("diflo_msgs/msg/Samples"),
  SAMPLED_PATHS("visualization_msgs/msg/MarkerArray");

  /** The node's name, unless it is given another. */
  public static final String DEFAULT_NODE = "/diflo";

  private final String typeName;

  Output(String typeName) {
    this.typeName = typeName;
  }

  public MessageType type() {
    return BuiltInTypes.get(typeName);
  }

  /**
   * Whether this is withheld during a stop, since its type has no field to mark it as untrusted.
   */
  public boolean isWithheldDuringStop() {
    return this == JOINT_TRAJECTORY || this == PATH || this == SAMPLED_PATHS;
  }

  /** Whether this is about one window, and is published after the verdict on it. */
  public boolean isReading() {
    return !isObeyed() && this != SUMMARY;
  }

  /** Whether this needs the prediction, which no verdict does. */
  public boolean isPredicted() {
    return this == PREDICTION || this == JOINT_TRAJECTORY || this == PATH || isSampled();
  }

  /** Whether this takes a further solve, from several x₀. */
  public boolean isSampled() {
    return this == BANDS || this == SAMPLES || this == SAMPLED_PATHS;
  }

  /** Whether a robot may take this for leave to move. A node in shadow mode publishes none such. */
  public boolean isObeyed() {
    return this == SAFETY_STOP || this == STATUS || this == CAUTION;
  }

  /** Such as {@code /diflo/safety_stop}. */
  public String topicOf(String node) {
    return node + "/" + name().toLowerCase(Locale.ROOT);
  }
}
