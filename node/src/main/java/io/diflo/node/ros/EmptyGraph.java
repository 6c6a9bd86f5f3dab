package io.diflo.node.ros;

import java.util.Map;
import java.util.Optional;

/** Reads from the environment why diflo may see no other node. */
public final class EmptyGraph {
  private EmptyGraph() {}

  /** What to do about an empty graph, to follow a comma. */
  public static String advice(Map<String, String> env) {
    return obstacle(env)
        .map("since %s"::formatted)
        .orElse("so check ROS_DOMAIN_ID and the discovery range");
  }

  /** A setting that hides ROS 2 nodes from plain DDS discovery, with the way out. */
  public static Optional<String> obstacle(Map<String, String> env) {
    String rmw = env.getOrDefault("RMW_IMPLEMENTATION", "");
    if (rmw.contains("zenoh")) {
      return Optional.of(
          "RMW_IMPLEMENTATION chooses Zenoh, which diflo reaches only with DIFLO_TRANSPORT=rcljava"
              + " and a running router; the built-in transport needs the robot on DDS");
    }
    // Only Fast DDS, which is the default, reads this variable.
    boolean isFastDds = rmw.isBlank() || rmw.contains("fastrtps");
    if (isFastDds && !env.getOrDefault("ROS_DISCOVERY_SERVER", "").isBlank()) {
      return Optional.of(
          "ROS_DISCOVERY_SERVER is set, which diflo follows only with DIFLO_TRANSPORT=rcljava and a"
              + " running server; the built-in transport needs it unset on the robot's nodes");
    }
    if (env.getOrDefault("ROS_SECURITY_ENABLE", "").equals("true")) {
      return Optional.of(
          "ROS_SECURITY_ENABLE is set, which diflo follows only with DIFLO_TRANSPORT=rcljava and an"
              + " enclave that may read the robot's topics");
    }
    return Optional.empty();
  }
}
