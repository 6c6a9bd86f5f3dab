package io.diflo.node.supervisor;

import java.util.Locale;

/** What an operator can ask of a node, on the topic or the service of that name. */
public enum OperatorRequest {
  RESET,
  OVERRIDE;

  public static final String REFUSAL_IN_SHADOW_MODE =
      "the node is in shadow mode, where it stops nothing and re-arms itself";

  /** Such as {@code ~/reset}. */
  public String topic() {
    return "~/" + this;
  }

  /** The field of a {@code diflo_msgs/Summary} that counts these requests. */
  public String countField() {
    return this + "s";
  }

  /** The field of a {@code diflo_msgs/Summary} that says why the last was refused. */
  public String refusalField() {
    return "refused_" + this;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
