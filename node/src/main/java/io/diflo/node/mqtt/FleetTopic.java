package io.diflo.node.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Locale;

/** The topics under {@code diflo/<robot>/}, each with the Protobuf message of the same name. */
enum FleetTopic {
  VERDICT,
  SCORE,
  PREDICTION,
  /** Holds nothing. The broker's acknowledgement shows that it is awake. */
  PING;

  String of(RobotId robot) {
    return at(robot.level());
  }

  String ofEveryRobot() {
    return at("+");
  }

  private String at(String level) {
    return "diflo/" + level + "/" + name().toLowerCase(Locale.ROOT);
  }

  /** The name of the robot that one of these topics belongs to. */
  static String robotOf(String topic) {
    String level = topic.substring(topic.indexOf('/') + 1, topic.lastIndexOf('/'));
    try {
      return URLDecoder.decode(level, UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return level;
    }
  }
}
