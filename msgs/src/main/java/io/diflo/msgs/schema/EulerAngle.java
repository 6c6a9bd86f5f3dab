package io.diflo.msgs.schema;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The angles of a quaternion about the fixed x, y and z axes, as REP 103 has them, in radians. */
enum EulerAngle {
  ROLL,
  PITCH,
  YAW;

  static final String QUATERNION = "geometry_msgs/msg/Quaternion";

  /** The angle that a path such as {@code orientation.roll} would name on a quaternion. */
  static Optional<EulerAngle> atEndOf(String path) {
    return Stream.of(values())
        .filter(angle -> path.endsWith("." + angle.name().toLowerCase(Locale.ROOT)))
        .findFirst();
  }

  /** The same for q and −q, and for any norm. NaN if all four components are zero. */
  double of(Message quaternion) {
    double x = quaternion.number("x");
    double y = quaternion.number("y");
    double z = quaternion.number("z");
    double w = quaternion.number("w");
    double squaredNorm = w * w + x * x + y * y + z * z;
    if (squaredNorm == 0) {
      return Double.NaN;
    }
    return switch (this) {
      case ROLL -> StrictMath.atan2(2 * (w * x + y * z), w * w - x * x - y * y + z * z);
      case PITCH -> StrictMath.asin(Math.max(-1, Math.min(1, 2 * (w * y - x * z) / squaredNorm)));
      case YAW -> StrictMath.atan2(2 * (w * z + x * y), w * w + x * x - y * y - z * z);
    };
  }
}
