package io.diflo.node.middleware;

import io.diflo.node.dds.CycloneTransport;
import io.diflo.node.dds.Domain;
import io.diflo.node.ros.Transport;
import java.util.Map;

/** The one place that chooses a middleware, and joins a ROS 2 graph through it. */
public final class TransportFactory {
  private final Domain domain;

  private TransportFactory(Domain domain) {
    this.domain = domain;
  }

  /**
   * For the graph that a ROS 2 node would join with these environment variables.
   *
   * @throws io.diflo.msgs.error.BadInputException if one has a value that ROS 2 does not define
   */
  public static TransportFactory fromEnvironment(Map<String, String> env) {
    return new TransportFactory(Domain.fromEnvironment(env));
  }

  /** For a graph on the loopback interface that this process has to itself. */
  public static TransportFactory secluded() {
    return new TransportFactory(Domain.secluded());
  }

  public int domainId() {
    return domain.id();
  }

  /**
   * Joins the graph as a node.
   *
   * @param nodeName the namespace and the name, such as {@code /robot_1/diflo}
   * @throws io.diflo.msgs.error.BadInputException if ROS 2 does not allow the name, or the
   *     middleware's library is missing
   */
  public Transport open(String nodeName) {
    return CycloneTransport.open(domain, nodeName);
  }

  /** Joins the graph as a tool, of which many may run: {@code /diflo_record_1234}, for example. */
  public Transport openTool(String tool) {
    return open("/diflo_" + tool + "_" + ProcessHandle.current().pid());
  }
}
