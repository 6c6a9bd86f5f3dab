package io.diflo.node.ros;

/**
 * One publisher in the graph, as discovery reports it.
 *
 * @param type such as {@code sensor_msgs/msg/Imu}
 * @param own whether it belongs to the transport that was asked
 */
public record Advertisement(
    String topic, String type, boolean reliable, boolean transientLocal, boolean own) {}
