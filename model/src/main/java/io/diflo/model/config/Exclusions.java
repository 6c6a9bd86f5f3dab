package io.diflo.model.config;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Why a signal makes a poor channel. Most are signals that a healthy robot takes out of any
 * training range, and which would therefore stop it for nothing.
 */
final class Exclusions {
  private static final double MAX_SHARE_NOT_FINITE = 0.01;
  private static final double MAX_INTERVAL_SECONDS = 2;
  private static final double NEARLY_A_TURN_RADIANS = 6.2;
  private static final double OVER_A_TURN_RADIANS = 6.3;

  /** Words that make a name speak of a change or an error, which does not drift. */
  private static final Pattern RELATIVE =
      Pattern.compile("\\b(rate|vel|velocity|speed|dot|acc|accel|err|error|cmd)\\b");

  private static final Pattern WHEEL_ANGLE = Pattern.compile("\\bwheel.* (pos|position|angle)\\b");

  private record Rule(Pattern words, boolean unlessRelative, String reason) {
    static Rule always(String words, String reason) {
      return new Rule(Pattern.compile("\\b(" + words + ")\\b"), false, reason);
    }

    static Rule absolute(String words, String reason) {
      return new Rule(Pattern.compile("\\b(" + words + ")\\b"), true, reason);
    }

    boolean matches(String name) {
      return words.matcher(name).find() && !(unlessRelative && isRelative(name));
    }
  }

  private static final List<Rule> BY_NAME =
      List.of(
          Rule.always("covariance", "covariances describe the sensor, not the robot"),
          Rule.always(
              "v?batt?|battery|^voltage|soc|charge|temp|temperature",
              "charge and temperature drift on a healthy robot"),
          Rule.always(
              "seq|sequence|counter|index|id|time|stamp|timestamp|uptime|n?secs?$|nanosec",
              "counters and clocks never repeat"),
          Rule.always("label|fault|anomaly", "a label is not a measurement"),
          Rule.absolute(
              "orientation|quat|quaternion|q ?[xyzw]|yaw|heading",
              "a heading wraps around, and a quaternion flips its sign"),
          Rule.absolute(
              "pose position|lat|lon|latitude|longitude|wheel.* (pos|position|angle)"
                  + "|(^|(pos|position|pose|estimate|odom|gps|translation) )[xy]( m)?$",
              "absolute positions drift on a healthy robot"));

  private Exclusions() {}

  /** The reason to leave a signal out, if there is one. */
  static Optional<String> of(RobotConfig.Entry signal, SignalProfile profile) {
    return byName(signal).or(() -> byValues(isJointAngle(signal), profile));
  }

  static Optional<String> byName(RobotConfig.Entry signal) {
    String words = judgedWords(signal);
    return BY_NAME.stream().filter(rule -> rule.matches(words)).map(Rule::reason).findFirst();
  }

  /** Whether it is the angle of a wheel, or of a joint that was seen to go past a whole turn. */
  static boolean turnsWithoutEnd(RobotConfig.Entry signal, SignalProfile profile) {
    String words = judgedWords(signal);
    return (WHEEL_ANGLE.matcher(words).find()
            && !isRelative(words)
            && !words(signal.name()).contains("steer"))
        || (isJointAngle(signal) && profile.range() > OVER_A_TURN_RADIANS);
  }

  static boolean isRelative(String words) {
    return RELATIVE.matcher(words).find();
  }

  private static boolean isJointAngle(RobotConfig.Entry signal) {
    return signal.source().filter(source -> source.field().startsWith("position[")).isPresent();
  }

  /** A joint may be called anything, so of a field only the part before its key is judged. */
  private static String judgedWords(RobotConfig.Entry signal) {
    if (signal.source().isEmpty()) {
      return words(signal.column().orElseThrow());
    }
    String field = signal.source().get().field();
    return isJointAngle(signal) && words(field).contains("wheel")
        ? "wheel angle"
        : words(field.replaceAll("(?s)\\[\\d+]|\\[.*", ""));
  }

  private static Optional<String> byValues(boolean jointAngle, SignalProfile profile) {
    if (profile.shareNotFinite() > MAX_SHARE_NOT_FINITE) {
      return Optional.of("often not a finite number");
    }
    if (profile.isConstantInEachRecording()) {
      return Optional.of("never changes during a recording");
    }
    if (profile.intervalSeconds() > MAX_INTERVAL_SECONDS) {
      return Optional.of("arrives too seldom to show that the robot is alive");
    }
    if (jointAngle && profile.range() > NEARLY_A_TURN_RADIANS) {
      return Optional.of("the angle of a joint that turns without end drifts");
    }
    return profile.movesOneWay()
        ? Optional.of("only ever rises or falls, as a counter does")
        : Optional.empty();
  }

  /** {@code pm.vbatMV} becomes {@code pm vbat mv}. */
  static String words(String name) {
    return name.replaceAll("(?<=[a-z])(?=[A-Z])", " ")
        .replaceAll("[^\\p{L}]+", " ")
        .toLowerCase(Locale.ROOT)
        .strip();
  }
}
