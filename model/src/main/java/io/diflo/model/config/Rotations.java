package io.diflo.model.config;

import io.diflo.model.config.RobotConfig.Entry;
import io.diflo.model.signal.Channel;
import io.diflo.model.signal.Formula.Operation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/**
 * Turns a signal that describes a rotation into channels without sign flips, wraps or drift: q and
 * −q are one orientation, π and −π one angle, and only the rate of a wheel's angle matters.
 */
final class Rotations {
  static final double TURN_RADIANS = 2 * Math.PI;
  static final double TURN_DEGREES = 360;
  private static final double OVER_A_TURN_RADIANS = 6.3;
  private static final double NORM_TOLERANCE = 0.05;

  private static final Pattern COMPONENT = Pattern.compile("(?s)(.*)([xyzw]|[XYZW])");
  private static final Pattern ANGLE =
      Pattern.compile(
          "\\b(angle|yaw|pitch|roll|heading|course|bearing|azimuth|theta|phi|psi|orientation|position|pos|q)\\b");

  /** What is known of a channel before any formula. */
  record Measured(Channel channel, SignalProfile profile) {}

  private Rotations() {}

  /** The x, y, z and w of the quaternion that this may be one of, going by its name alone. */
  static List<Entry> siblings(Entry entry) {
    List<Entry> siblings = new ArrayList<>();
    for (String axis : List.of("x", "y", "z", "w")) {
      Optional<Channel.Source> source =
          entry
              .source()
              .flatMap(
                  s -> with(s.field(), axis).map(f -> new Channel.Source(s.topic(), f, s.frame())));
      Optional<String> column = entry.column().flatMap(name -> with(name, axis));
      if (source.isPresent() != entry.source().isPresent()
          || column.isPresent() != entry.column().isPresent()) {
        return List.of();
      }
      siblings.add(Entry.of(entry.where(), source, column));
    }
    return siblings;
  }

  /**
   * The channels for what the user asked for.
   *
   * @param siblings those of its {@link #siblings} that the recordings have
   */
  static List<Channel> channels(Entry entry, Measured signal, List<Measured> siblings) {
    Channel plain = signal.channel();
    double seenTurn = seenTurn(entry, signal.profile());
    if (entry.kind().isPresent()) {
      return switch (entry.kind().get()) {
        case VALUE, MODE -> List.of(plain);
        case RADIANS -> sineAndCosine(plain, TURN_RADIANS);
        case DEGREES -> sineAndCosine(plain, TURN_DEGREES);
        case RATE -> List.of(plain.derive(Operation.RATE, seenTurn, List.of()));
      };
    }
    if (isQuaternion(siblings)) {
      // The largest component is the one that least often takes the others to zero with it.
      Measured largest =
          Collections.max(
              siblings, Comparator.comparingDouble(s -> s.profile().values().meanSquare()));
      return List.of(plain.derive(Operation.PRODUCT, 0, List.of(largest.channel())));
    }
    if (turnsWithoutEnd(entry, signal.profile())) {
      return List.of(plain.derive(Operation.RATE, seenTurn, List.of()));
    }
    return seenTurn > 0 ? sineAndCosine(plain, seenTurn) : List.of(plain);
  }

  /** Whether it is an angle that was seen to wrap around, and so takes a sine and a cosine. */
  static boolean wraps(Entry entry, SignalProfile profile) {
    return seenTurn(entry, profile) > 0;
  }

  /** Whether it is the angle of a wheel, or of a joint that was seen to go past a whole turn. */
  private static boolean turnsWithoutEnd(Entry entry, SignalProfile profile) {
    SignalName name = SignalName.of(entry);
    return (name.isWheelAngle() && !SignalName.of(entry.name()).words().contains("steer"))
        || (name.isJointPosition() && profile.values().range() > OVER_A_TURN_RADIANS);
  }

  /** The size of the turn at which the signal was seen to wrap around, or 0. */
  private static double seenTurn(Entry entry, SignalProfile profile) {
    SignalName name = SignalName.of(entry.source().map(Channel.Source::field).orElse(entry.name()));
    // A command that swings from −3 to 3 is no angle, and its sine would hide a swing to 9.
    boolean named = name.has(ANGLE) && !name.isRelative();
    return DoubleStream.of(TURN_RADIANS, TURN_DEGREES)
        .filter(turn -> (named || entry.kind().isPresent()) && profile.values().wrapsAt(turn))
        .findFirst()
        .orElse(0);
  }

  private static boolean isQuaternion(List<Measured> components) {
    double norm = components.stream().mapToDouble(c -> c.profile().values().meanSquare()).sum();
    return components.size() == 4 && Math.abs(norm - 1) < NORM_TOLERANCE;
  }

  private static List<Channel> sineAndCosine(Channel angle, double fullTurn) {
    return List.of(
        angle.derive(Operation.SIN, fullTurn, List.of()),
        angle.derive(Operation.COS, fullTurn, List.of()));
  }

  private static Optional<String> with(String name, String axis) {
    Matcher parts = COMPONENT.matcher(name);
    if (!parts.matches()) {
      return Optional.empty();
    }
    boolean capital = Character.isUpperCase(parts.group(2).charAt(0));
    return Optional.of(parts.group(1) + (capital ? axis.toUpperCase(Locale.ROOT) : axis));
  }
}
