package io.diflo.msgs.recording.storage;

/**
 * A topic and its type, as a file declares them. The values are spelled as in MCAP.
 *
 * @param encoding of its messages: "cdr", "ros1", or one that diflo cannot decode
 * @param language of the definition: "ros2msg", "ros2idl", "ros1msg", or anything if it is blank
 */
public record Declaration(
    String topic, String typeName, String encoding, String language, String definition) {
  public static final String CDR = "cdr";
  public static final String ROS1 = "ros1";

  public boolean isRos1() {
    return encoding.equals(ROS1);
  }
}
