package io.diflo.model.config;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What the words in a signal's name suggest that it is.
 *
 * @param words in lower case, with a space between them
 * @param isJointPosition whether it is an element of a JointState's {@code position}
 */
record SignalName(String words, boolean isJointPosition) {
  /** A change or an error, which does not drift as the quantity itself does. */
  private static final Pattern RELATIVE =
      anyOf("rate|vel|velocity|speed|dot|acc|accel|err|error|cmd|lane|deviation");

  private static final Pattern MOTION =
      anyOf(
          "rates?|vel|velo[cz]\\w+|speeds?|airspeed|twist|dvl|rpm|omega|dq|qd|qdd|ddq|dot"
              + "|acc|accel\\w*|gyr|gyro\\w*|[avwgf][xyz]"
              + "|forces?|torques?|tau|efforts?|wrench|thrust|load|cur|curr|currents?"
              + "|throttle|pwm|outputs?|actuators?|servo|steer|steering|err|error"
              + "|(rad|deg|m|km) [sh]|nm");

  private static final Pattern COMMAND =
      anyOf("cmd|commands?|setpoints?|target|desired|goal|teleop|joy|(nav|key) vel");

  /** Beside a word for motion, as in {@code gyro_dt}, these say that it is about the sensor. */
  private static final Pattern HOUSEKEEPING =
      anyOf("dt|mode|status|flags?|valid|count|clipping|limit|samples|state$|v|mv|volt\\w*");

  private static final Pattern VELOCITY = anyOf("vel|velocity|speed|twist|linear|angular");
  private static final Pattern POSTURE = anyOf("q|joints?|angles?|roll|pitch");
  private static final Pattern WHEEL_ANGLE = anyOf("wheel.* (pos|position|angle)");

  /** A joint may be called anything, so of a field only the part before its key counts. */
  static SignalName of(RobotConfig.Entry signal) {
    if (signal.source().isEmpty()) {
      return of(signal.column().orElseThrow());
    }
    String field = signal.source().get().field();
    boolean joint = field.startsWith("position[");
    return new SignalName(
        joint && of(field).words.contains("wheel")
            ? "wheel angle"
            : of(field.replaceAll("(?s)\\[\\d+]|\\[.*", "")).words,
        joint);
  }

  /** {@code pm.vbatMV} has the words {@code pm vbat mv}. */
  static SignalName of(String name) {
    String words = name.replaceAll("(?<=[a-z])(?=[A-Z])", " ").replaceAll("[^\\p{L}]+", " ");
    return new SignalName(words.toLowerCase(Locale.ROOT).strip(), false);
  }

  /** A pattern for whole words. */
  static Pattern anyOf(String words) {
    return Pattern.compile("\\b(" + words + ")\\b");
  }

  /** With the last part of the topic in front, for a type whose fields say little: {@code data}. */
  SignalName on(String topic) {
    String last = of(topic.substring(topic.lastIndexOf('/') + 1)).words;
    return new SignalName(last + " " + words, isJointPosition);
  }

  boolean has(Pattern pattern) {
    return pattern.matcher(words).find();
  }

  boolean isRelative() {
    return has(RELATIVE);
  }

  /** A speed, an acceleration, an effort or an error, or the command for one. */
  boolean isMotion() {
    return (has(MOTION) || isCommand()) && !isHousekeeping();
  }

  boolean isVelocity() {
    return has(VELOCITY);
  }

  boolean isCommand() {
    return has(COMMAND);
  }

  /** A joint's angle, or a tilt: a robot may hold it still, at another level in each run. */
  boolean isPosture() {
    return isJointPosition || (has(POSTURE) && !isHousekeeping());
  }

  boolean isHousekeeping() {
    return has(HOUSEKEEPING);
  }

  boolean isWheelAngle() {
    return has(WHEEL_ANGLE) && !isRelative();
  }
}
