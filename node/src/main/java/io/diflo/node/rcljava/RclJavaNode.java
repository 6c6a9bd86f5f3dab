package io.diflo.node.rcljava;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.arguments.Names;
import io.diflo.node.rcl.RclNode;
import io.diflo.node.ros.Advertisement;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Services;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.ros2.rcljava.RCLJava;
import org.ros2.rcljava.contexts.Context;
import org.ros2.rcljava.graph.EndpointInfo;
import org.ros2.rcljava.graph.NameAndTypes;
import org.ros2.rcljava.node.Node;
import org.ros2.rcljava.node.NodeOptions;
import org.ros2.rcljava.qos.QoSProfile;
import org.ros2.rcljava.qos.policies.Durability;
import org.ros2.rcljava.qos.policies.Reliability;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An rcljava node in a context of its own. It is given no ROS arguments: diflo has applied the
 * remappings already, and rcljava would ignore the parameters.
 */
public final class RclJavaNode implements RclNode {
  private static final Logger LOG = LoggerFactory.getLogger(RclJavaNode.class);

  private final Names names;
  private final Context context;

  /** Also the lock for making endpoints, which rcl leaves to one thread at a time. */
  private final Node node;

  private final RclJavaServices services;

  /** Throws {@link BadInputException} if a library is missing, or ROS 2 refuses the node. */
  public RclJavaNode(String fullName) {
    names = Names.of(fullName);
    Bindings.loadCore();
    context = RCLJava.createContext();
    // Else a request for an unknown parameter gets no reply. Nothing logs through rcl.
    var options = new NodeOptions().setAllowUndeclaredParameters(true).setEnableRosout(false);
    node =
        RclJavaErrors.asBadInput(
            "start " + fullName,
            () -> {
              context.init();
              return RCLJava.createNode(names.node(), names.namespace(), context, options);
            });
    services = new RclJavaServices(node, context);
    LOG.debug("{} runs on rcljava and {}", fullName, RCLJava.getRMWIdentifier());
  }

  @Override
  public long context() {
    return context.getHandle();
  }

  @Override
  public long createPublisher(String topic, MessageType type, Qos qos) {
    var definition = Bindings.message(type.name());
    synchronized (node) {
      return RclJavaErrors.asBadInput(
          "publish " + topic,
          () -> node.createPublisher(definition, topic, profile(qos)).getHandle());
    }
  }

  @Override
  public long createSubscription(String topic, MessageType type, Qos qos) {
    var definition = Bindings.message(type.name());
    synchronized (node) {
      // No executor takes from it, so the callback is never called.
      return RclJavaErrors.asBadInput(
          "subscribe to " + topic,
          () -> node.createSubscription(definition, topic, unused -> {}, profile(qos)).getHandle());
    }
  }

  private static QoSProfile profile(Qos qos) {
    return QoSProfile.keepLast(qos.depth())
        .setReliability(qos.reliable() ? Reliability.RELIABLE : Reliability.BEST_EFFORT)
        .setDurability(qos.transientLocal() ? Durability.TRANSIENT_LOCAL : Durability.VOLATILE);
  }

  @Override
  public List<Advertisement> publishers() {
    return endpoints(node::getPublishersInfo);
  }

  @Override
  public List<Advertisement> subscriptions() {
    return endpoints(node::getSubscriptionsInfo);
  }

  private List<Advertisement> endpoints(Function<String, Collection<EndpointInfo>> onTopic) {
    List<Advertisement> found = new ArrayList<>();
    for (NameAndTypes topic : node.getTopicNamesAndTypes()) {
      for (EndpointInfo endpoint : onTopic.apply(topic.name)) {
        found.add(
            new Advertisement(
                topic.name,
                endpoint.topicType,
                endpoint.qos.getReliability() != Reliability.BEST_EFFORT,
                endpoint.qos.getDurability() == Durability.TRANSIENT_LOCAL,
                endpoint.nodeName.equals(names.node())
                    && endpoint.nodeNamespace.equals(names.namespace())));
      }
    }
    return found;
  }

  @Override
  public Services services() {
    return services;
  }

  @Override
  public void close() {
    services.close();
    node.dispose();
    context.dispose();
  }
}
