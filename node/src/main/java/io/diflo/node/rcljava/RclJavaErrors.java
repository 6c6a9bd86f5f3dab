package io.diflo.node.rcljava;

import io.diflo.msgs.error.BadInputException;
import java.util.concurrent.Callable;

/** rcljava's native code throws a checked exception that none of its methods declares. */
final class RclJavaErrors {
  private RclJavaErrors() {}

  /** What ROS 2 refuses is a name, a setting of the environment, or a matter of permissions. */
  static <T> T asBadInput(String action, Callable<T> call) {
    try {
      return call.call();
    } catch (Exception e) {
      throw new BadInputException("ROS 2 cannot " + action + ": " + reason(e), e);
    }
  }

  /**
   * rcl ends each reason with its place in the source, and has none if the middleware logged it.
   */
  private static String reason(Exception failure) {
    return String.valueOf(failure.getMessage())
        .replaceAll(", at \\S+:\\d+", "")
        .replace("error not set", "the middleware has printed why")
        .replaceAll("\\s+", " ")
        .strip();
  }
}
