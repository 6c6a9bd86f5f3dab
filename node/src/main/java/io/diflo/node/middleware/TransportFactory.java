package io.diflo.node.middleware;

import io.diflo.msgs.error.BadInputException;
import io.diflo.node.dds.CycloneTransport;
import io.diflo.node.dds.Domain;
import io.diflo.node.rcl.RclTransport;
import io.diflo.node.ros.Transport;
import java.util.Locale;
import java.util.Map;

/** The one place that chooses a middleware, and joins a ROS 2 graph through it. */
public final class TransportFactory {
  private static final String VARIABLE = "DIFLO_TRANSPORT";

  /** The ways to a graph. */
  public enum Kind {
    /** Cyclone DDS itself, with no ROS install. */
    BUILTIN,
    /** rcljava, on whichever middleware the sourced ROS 2 uses. */
    RCLJAVA
  }

  private final Kind kind;
  private final Domain domain;

  private TransportFactory(Kind kind, Domain domain) {
    this.kind = kind;
    this.domain = domain;
  }

  /**
   * For the graph that a ROS 2 node would join with these environment variables, by the transport
   * that {@code DIFLO_TRANSPORT} names, or else the built-in one.
   *
   * @throws BadInputException if one has a value that is not defined
   */
  public static TransportFactory fromEnvironment(Map<String, String> env) {
    String name = env.getOrDefault(VARIABLE, "");
    Kind kind =
        switch (name.toLowerCase(Locale.ROOT)) {
          case "", "builtin" -> Kind.BUILTIN;
          case "rcljava" -> Kind.RCLJAVA;
          default ->
              throw new BadInputException(
                  VARIABLE + " must be builtin or rcljava, not '" + name + "'");
        };
    return fromEnvironment(env, kind);
  }

  /** The same by a chosen transport. For rcljava, {@code env} must be that of this process. */
  public static TransportFactory fromEnvironment(Map<String, String> env, Kind kind) {
    return new TransportFactory(kind, Domain.fromEnvironment(env));
  }

  /** For a graph on the loopback interface that this process has to itself. */
  public static TransportFactory secluded() {
    return new TransportFactory(Kind.BUILTIN, Domain.secluded());
  }

  public Kind kind() {
    return kind;
  }

  public int domainId() {
    return domain.id();
  }

  /**
   * Joins the graph as a node.
   *
   * @param nodeName the namespace and the name, such as {@code /robot_1/diflo}
   * @throws BadInputException if ROS 2 does not allow the name, or the middleware's library is
   *     missing
   */
  public Transport open(String nodeName) {
    return switch (kind) {
      case BUILTIN -> CycloneTransport.open(domain, nodeName);
      case RCLJAVA -> RclTransport.open(nodeName);
    };
  }

  /** Joins the graph as a tool, of which many may run: {@code /diflo_record_1234}, for example. */
  public Transport openTool(String tool) {
    return open("/diflo_" + tool + "_" + ProcessHandle.current().pid());
  }
}
