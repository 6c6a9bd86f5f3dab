package io.diflo.node.dds;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.schema.MessageType;
import java.util.Optional;
import java.util.regex.Pattern;

/** What ROS 2 calls its topics and types in DDS. */
final class WireNames {
  /** DDS allows 255 characters, of which ROS 2 keeps 8 for its prefixes. */
  private static final int MAX_TOPIC_LENGTH = 247;

  private static final String PREFIX = "rt";

  private static final Pattern TOPIC = Pattern.compile("(/[A-Za-z_][A-Za-z0-9_]*)+");

  private WireNames() {}

  /** {@code /robot/odom} is {@code rt/robot/odom}. */
  static String topic(String name) {
    check(name, "topic", "/robot_1/odom");
    return PREFIX + name;
  }

  /** The inverse of {@link #topic}, or nothing for a DDS topic that is not a ROS 2 topic. */
  static Optional<String> rosTopic(String ddsName) {
    return Optional.of(ddsName)
        .filter(name -> name.startsWith(PREFIX))
        .map(name -> name.substring(PREFIX.length()))
        .filter(name -> name.length() <= MAX_TOPIC_LENGTH && TOPIC.matcher(name).matches());
  }

  /** The inverse of {@link #type}. A name that ROS 2 did not make stays as it is. */
  static String rosType(String ddsName) {
    return ddsName.replaceFirst("^(\\w+)::(\\w+)::dds_::(\\w+)_$", "$1/$2/$3");
  }

  /** A node's full name follows the rules for a topic. */
  static void checkNode(String fullName) {
    check(fullName, "node", "/robot_1/diflo");
  }

  private static void check(String name, String kind, String example) {
    if (name.length() > MAX_TOPIC_LENGTH) {
      throw new BadInputException(
          "the %s name '%s' is longer than %d characters".formatted(kind, name, MAX_TOPIC_LENGTH));
    }
    if (!TOPIC.matcher(name).matches()) {
      throw new BadInputException(
          "'%s' is not a %s name like %s: ".formatted(name, kind, example)
              + "each part follows a slash, holds only letters, digits and underscores, and does"
              + " not start with a digit");
    }
  }

  /** {@code nav_msgs/msg/Odometry} is {@code nav_msgs::msg::dds_::Odometry_}. */
  static String type(MessageType type) {
    String name = type.name();
    int slash = name.lastIndexOf('/');
    return name.substring(0, slash).replace("/", "::")
        + "::dds_::"
        + name.substring(slash + 1)
        + "_";
  }
}
