package io.diflo.node.dds;

import io.diflo.msgs.error.BadInputException;
import java.util.Map;

/**
 * Which ROS 2 graph to join, and how far to look for its other members.
 *
 * @param id the domain id, from 0 to 232
 * @param configuration Cyclone's settings, in the form of {@code CYCLONEDDS_URI}: XML fragments and
 *     file names between commas, of which the later override the earlier
 */
public record Domain(int id, String configuration) {
  /** Higher ids map to UDP ports beyond 65535. */
  private static final int MAX_ID = 232;

  private static final int FIRST_SECLUDED_ID = 215;

  public Domain {
    if (id < 0 || id > MAX_ID) {
      throw new BadInputException("a domain id must be from 0 to " + MAX_ID + ", not " + id);
    }
  }

  /** A domain on 127.0.0.1 alone and without multicast, whatever the environment says. */
  public static Domain loopback(int id) {
    return new Domain(id, Discovery.LOOPBACK);
  }

  /**
   * A loopback domain for this process's own experiments, away from the robots on this machine and,
   * most likely, from another such process. Its ports are above those that Linux hands out.
   */
  public static Domain secluded() {
    return secluded(ProcessHandle.current().pid());
  }

  static Domain secluded(long pid) {
    // Not the last id: some of the ports at which it looks for peers are beyond 65535.
    int choices = MAX_ID - FIRST_SECLUDED_ID;
    return loopback(FIRST_SECLUDED_ID + (int) (pid % choices));
  }

  /**
   * The domain that a ROS 2 node would join, given {@code ROS_DOMAIN_ID}, {@code
   * ROS_LOCALHOST_ONLY}, {@code ROS_AUTOMATIC_DISCOVERY_RANGE}, {@code ROS_STATIC_PEERS} and {@code
   * CYCLONEDDS_URI}. An empty variable counts as unset.
   *
   * @throws BadInputException if one of them has a value that ROS 2 does not define
   */
  public static Domain fromEnvironment(Map<String, String> env) {
    return new Domain(id(env.getOrDefault("ROS_DOMAIN_ID", "").strip()), Discovery.configure(env));
  }

  private static int id(String text) {
    if (text.isEmpty()) {
      return 0;
    }
    if (!text.matches("[0-9]{1,3}") || Integer.parseInt(text) > MAX_ID) {
      throw new BadInputException(
          "ROS_DOMAIN_ID must be a number from 0 to " + MAX_ID + ", not '" + text + "'");
    }
    return Integer.parseInt(text);
  }
}
