package io.diflo.msgs.recording;

/**
 * What a topic's publishers offered. {@code ros2 bag play} offers the same, without which a latched
 * topic such as {@code /tf_static} reaches no subscriber.
 */
public record OfferedQos(boolean reliable, boolean transientLocal) {
  /** As Humble writes it: rmw's enums by number, an unknown history, and infinite durations. */
  private static final String PROFILES =
      """
      - history: 3
        depth: 0
        reliability: %1$s
        durability: %2$s
        deadline: %3$s
        lifespan: %3$s
        liveliness: 1
        liveliness_lease_duration: %3$s
        avoid_ros_namespace_conventions: false\
      """;

  private static final String FOREVER = "{sec: 9223372036, nsec: 854775807}";

  /** The value of rosbag2's {@code offered_qos_profiles}. */
  String profiles() {
    return PROFILES.formatted(reliable ? 1 : 2, transientLocal ? 1 : 2, FOREVER);
  }
}
