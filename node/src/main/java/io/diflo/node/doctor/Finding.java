package io.diflo.node.doctor;

/** The result of one check: what was looked at, and what was seen. */
public record Finding(Level level, String subject, String detail) {
  /**
   * A warning is worth reading, and a failure keeps the node from ever saying that all is clear.
   */
  public enum Level {
    OK,
    WARN,
    FAIL
  }

  public static Finding ok(String subject, String detail) {
    return new Finding(Level.OK, subject, detail);
  }

  public static Finding warn(String subject, String detail) {
    return new Finding(Level.WARN, subject, detail);
  }

  public static Finding fail(String subject, String detail) {
    return new Finding(Level.FAIL, subject, detail);
  }
}
