package io.diflo.node.rcl;

import io.diflo.msgs.schema.MessageType;
import io.diflo.node.ros.Advertisement;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Services;
import java.util.List;

/**
 * What {@link RclTransport} needs of rcljava: a node that owns its endpoints, and frees them when
 * it closes. The one implementation is compiled only where rcljava is installed. Any thread may
 * call it, but none once closing has begun.
 */
public interface RclNode extends AutoCloseable {
  /** The address of the node's {@code rcl_context_t}. */
  long context();

  /**
   * Returns the address of a new {@code rcl_publisher_t}.
   *
   * @throws io.diflo.msgs.error.BadInputException if the type has no Java bindings, or ROS 2
   *     refuses the topic
   */
  long createPublisher(String topic, MessageType type, Qos qos);

  /** The same for a {@code rcl_subscription_t}. */
  long createSubscription(String topic, MessageType type, Qos qos);

  List<Advertisement> publishers();

  List<Advertisement> subscriptions();

  Services services();

  @Override
  void close();
}
