package io.diflo.model.config;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Why a signal makes a poor channel. Most are signals that a healthy robot takes out of any
 * training range, and which would therefore stop it for nothing. A telling name decides first. The
 * values decide the rest, except that a name for motion or posture excuses what is normal for it.
 */
final class Exclusions {
  private static final double MAX_SHARE_NOT_FINITE = 0.01;
  private static final double MAX_INTERVAL_SECONDS = 2;
  private static final double NEARLY_A_TURN_RADIANS = 6.2;
  private static final double TWO_TURNS_DEGREES = 720;
  private static final double MAX_RANGE_OF_A_MODE = 32;
  private static final double MAX_HEADING_STEP_TURNS = 0.05;

  /** A signal is steady if its mean is this many of its standard deviations from zero. */
  private static final double STEADY_DEVIATIONS = 10;

  private static final double VERY_STEADY_DEVIATIONS = 100;
  private static final double GRAVITY = 9.81;
  private static final double GRAVITY_TOLERANCE = 0.5;

  // The deviation between the runs' means, over that within a run.
  private static final double MAX_LEVEL_RATIO = 3;
  private static final double MAX_LEVEL_RATIO_IF_SLOW = 0.5;

  // One lap of a route crosses the mean position two or three times.
  private static final int MAX_CROSSINGS_OF_A_LAP = 3;
  private static final double MIN_LAP_SECONDS = 20;
  private static final double MIN_TREND_SECONDS = 5;

  /** Evenly scattered numbers have a deviation of 0.29 of their range, and noise about 0.15. */
  private static final double MIN_CHECKSUM_DEVIATION_OF_RANGE = 0.24;

  private static final String HEADING = "a heading depends on the route, and wraps around";
  private static final String QUATERNION =
      "part of a unit quaternion, whose heading depends on the route";
  private static final String POSITION = "absolute positions drift on a healthy robot";
  private static final String SUPPLY = "charge and temperature drift on a healthy robot";

  private static final Pattern VOLTAGE = SignalName.anyOf("volt\\w*|vol|vbus|vcc|vin|m?v$");
  private static final Pattern LATITUDE = SignalName.anyOf("lat|lon|lng");
  private static final Pattern BARE_AXIS = SignalName.anyOf("^[xy]( m)?$");
  private static final Pattern TILT = SignalName.anyOf("roll|pitch");

  private record NameRule(Pattern words, boolean unlessRelative, String reason) {
    static NameRule always(String words, String reason) {
      return new NameRule(SignalName.anyOf(words), false, reason);
    }

    static NameRule absolute(String words, String reason) {
      return new NameRule(SignalName.anyOf(words), true, reason);
    }

    boolean matches(SignalName name) {
      return name.has(words) && !(unlessRelative && (name.isRelative() || name.has(TILT)));
    }
  }

  private static final List<NameRule> BY_NAME =
      List.of(
          NameRule.always(
              "covariances?|variances?|accuracy|[hvp]dop|innovations?|bias",
              "covariances and the like describe the sensor, not the robot"),
          NameRule.always(
              "cpu|cpuload|logger|telemetry|rssi",
              "describes the computer or its radio, not the robot"),
          NameRule.always("v?batt?|battery|^voltage|soc|charge|temps?|temperat\\w+", SUPPLY),
          NameRule.always(
              "seq|sequence|counter|index|id|time|stamp|timestamp|uptime|(?<!(deg|rad|m|per) )n?secs?$|nanosec",
              "counters and clocks never repeat"),
          NameRule.always("label|fault|anomaly", "a label is not a measurement"),
          NameRule.absolute(
              "orientation|quat|quaternion|q ?[xyzw]",
              "an orientation holds the heading, which depends on the route"),
          NameRule.absolute("yaw|heading|hdg|course|azimuth", HEADING),
          NameRule.absolute(
              "magnetometer|magnetic|compass|mag ?[xyz]", "the magnetic field follows the heading"),
          NameRule.absolute(
              "pose position|latitude|longitude|northing|easting|wheel.* (pos|position|angle)"
                  + "|(pos|position|pose|estimate|odom|gps|translation) [xy]( m)?$",
              POSITION));

  private final SignalRelations relations;

  Exclusions(SignalRelations relations) {
    this.relations = relations;
  }

  /**
   * The reason to leave a signal out, if there is one.
   *
   * @param standard whether a standard message type says what it is, so that no guess is needed
   */
  Optional<String> of(SignalName name, SignalProfile profile, boolean standard) {
    SignalValues values = profile.values();
    boolean binary = values.isIntegral() && values.range() == 1;
    boolean excused =
        standard
            || (name.isMotion() && (name.isCommand() || !binary))
            || (name.isRelative() && !name.isHousekeeping() && !values.isIntegral());
    return byName(name, values)
        .or(() -> unusable(name, profile))
        .or(() -> when(!standard && relations.isInQuaternion(values), QUATERNION))
        .or(() -> excused ? Optional.empty() : byValues(name, profile));
  }

  static Optional<String> byName(SignalName name, SignalValues values) {
    return BY_NAME.stream()
        .filter(rule -> rule.matches(name))
        .map(NameRule::reason)
        .findFirst()
        // "lat" is also short for lateral, and a lateral error changes its sign.
        .or(() -> when(name.has(LATITUDE) && !name.isMotion() && !values.changesSign(), POSITION))
        // An accelerometer's axes are called x and y too, and swing to and fro.
        .or(
            () ->
                when(
                    name.has(BARE_AXIS) && values.crossings() <= 2 * MAX_CROSSINGS_OF_A_LAP,
                    POSITION));
  }

  static boolean isOftenNotFinite(SignalValues values) {
    return values.shareNotFinite() > MAX_SHARE_NOT_FINITE;
  }

  private static Optional<String> unusable(SignalName name, SignalProfile profile) {
    SignalValues values = profile.values();
    if (isOftenNotFinite(values)) {
      return Optional.of("often not a finite number");
    }
    if (values.isConstantInEachRun()) {
      return Optional.of("never changes during a recording");
    }
    if (profile.intervalSeconds() > MAX_INTERVAL_SECONDS) {
      return Optional.of("arrives too seldom to show that the robot is alive");
    }
    return when(
        name.isJointPosition() && values.range() > NEARLY_A_TURN_RADIANS,
        "the angle of a joint that turns without end drifts");
  }

  private Optional<String> byValues(SignalName name, SignalProfile profile) {
    SignalValues values = profile.values();
    boolean unbounded =
        values.range() > (values.movesOneWay() ? NEARLY_A_TURN_RADIANS : TWO_TURNS_DEGREES);
    if (name.isPosture() && !(unbounded && isSlow(profile))) {
      return Optional.empty();
    }
    return asInteger(name, values)
        .or(() -> when(wrapsSmoothly(values), HEADING))
        .or(() -> asDrift(profile))
        .or(() -> asLevel(name, values));
  }

  private Optional<String> asInteger(SignalName name, SignalValues values) {
    if (!values.isIntegral()) {
      return Optional.empty();
    }
    if (values.hasFewLevels()) {
      // A command that steps through a few speeds has wider steps, and the robot follows it.
      boolean steps =
          values.range() > MAX_RANGE_OF_A_MODE
              && !name.isHousekeeping()
              && relations.isFollowed(values);
      return when(!steps, "takes a few whole values, as a flag or a mode does");
    }
    if (values.movesOneWay() || values.mostlyRises()) {
      return Optional.of("counts in whole steps, as a counter does");
    }
    return when(
        values.isMostlyNoise()
            && !isSteady(values, STEADY_DEVIATIONS)
            && values.deviationWithinRuns() > MIN_CHECKSUM_DEVIATION_OF_RANGE * values.range(),
        "scatters evenly and at random, as a checksum does");
  }

  private static Optional<String> asDrift(SignalProfile profile) {
    SignalValues values = profile.values();
    double levelRatio = values.deviationBetweenRuns() / values.deviationWithinRuns();
    if (values.movesOneWay()) {
      return Optional.of("only ever rises or falls, as a clock or a distance does");
    }
    if (levelRatio > MAX_LEVEL_RATIO) {
      return Optional.of("its level differs between recordings, and hardly within one");
    }
    return when(
        isSlow(profile) && (values.runCount() == 1 || levelRatio > MAX_LEVEL_RATIO_IF_SLOW),
        "wanders and seldom comes back, as a position or a temperature does");
  }

  private Optional<String> asLevel(SignalName name, SignalValues values) {
    if (!isSteady(values, STEADY_DEVIATIONS)) {
      return Optional.empty();
    }
    if (name.has(VOLTAGE)) {
      return Optional.of("a supply's voltage drifts on a healthy robot");
    }
    boolean mayBeGravity = Math.abs(Math.abs(values.mean()) - GRAVITY) < GRAVITY_TOLERANCE;
    return when(
        !mayBeGravity
            && (values.isMostlyNoise() || isSteady(values, VERY_STEADY_DEVIATIONS))
            && !relations.movesWith(values, other -> !isSteady(other, STEADY_DEVIATIONS)),
        "keeps to a level that another day may shift, and moves with no other signal");
  }

  private static boolean isSteady(SignalValues values, double deviations) {
    return Math.abs(values.mean()) > deviations * values.deviationWithinRuns();
  }

  /** In a short recording, a single swing may be ordinary motion, so only a trend counts. */
  private static boolean isSlow(SignalProfile profile) {
    double seconds = profile.meanRunSeconds();
    return seconds >= MIN_TREND_SECONDS
        && profile.values().crossings()
            <= (seconds >= MIN_LAP_SECONDS ? MAX_CROSSINGS_OF_A_LAP : 1);
  }

  private static boolean wrapsSmoothly(SignalValues values) {
    return Stream.of(Rotations.TURN_RADIANS, Rotations.TURN_DEGREES)
        .anyMatch(
            turn -> values.wrapsAt(turn) && values.meanStep() < MAX_HEADING_STEP_TURNS * turn);
  }

  private static Optional<String> when(boolean condition, String reason) {
    return condition ? Optional.of(reason) : Optional.empty();
  }
}
