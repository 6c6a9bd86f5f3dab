package io.diflo.node.output;

/** A unit quaternion, {@code w + axis}. */
record Rotation(double w, Vector axis) {
  /** The turn about {@code radians} by its length. */
  static Rotation by(Vector radians) {
    double angle = Math.sqrt(radians.dot(radians));
    return new Rotation(
        Math.cos(angle / 2), radians.times(angle == 0 ? 0 : Math.sin(angle / 2) / angle));
  }

  /** Scales a quaternion to unit length. Zero gives NaN. */
  static Rotation normalized(double w, Vector axis) {
    double norm = Math.sqrt(w * w + axis.dot(axis));
    return new Rotation(w / norm, axis.times(1 / norm));
  }

  /** This, followed by {@code turn} about the axes that it has led to. */
  Rotation then(Rotation turn) {
    return new Rotation(
        w * turn.w - axis.dot(turn.axis),
        turn.axis.times(w).plus(axis.times(turn.w)).plus(axis.cross(turn.axis)));
  }

  Vector apply(Vector vector) {
    Vector twice = axis.cross(vector).times(2);
    return vector.plus(twice.times(w)).plus(axis.cross(twice));
  }
}
