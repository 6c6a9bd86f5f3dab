package io.diflo.node.ros;

import java.util.Optional;

/**
 * One publisher or subscription in the graph, as discovery reports it.
 *
 * @param type such as {@code sensor_msgs/msg/Imu}
 * @param own whether it belongs to the transport that was asked
 * @param typeHash such as {@code RIHS01_7d9a…}; ROS 2 advertises one from Iron on
 */
public record Advertisement(
    String topic,
    String type,
    boolean reliable,
    boolean transientLocal,
    boolean own,
    Optional<String> typeHash) {
  /** An endpoint without a type hash. */
  public Advertisement(
      String topic, String type, boolean reliable, boolean transientLocal, boolean own) {
    this(topic, type, reliable, transientLocal, own, Optional.empty());
  }
}
