package io.diflo.node.ros;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.MessageType;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A node's connection to a ROS 2 graph. Topic names are absolute, such as {@code /robot/odom}.
 *
 * <p>One thread receives; any thread may call the other methods. Once the transport is closed, it
 * and its publishers throw {@link IllegalStateException}, also from a wait that had already begun.
 */
public interface Transport extends AutoCloseable {
  /**
   * Advertises a topic for as long as the transport is open.
   *
   * @throws io.diflo.msgs.error.BadInputException if ROS 2 does not allow the name
   */
  Publisher publisher(String topic, MessageType type, Qos qos);

  /**
   * Adds a topic to what {@link #receive} returns.
   *
   * @throws io.diflo.msgs.error.BadInputException if ROS 2 does not allow the name
   */
  void subscribe(String topic, MessageType type, Qos qos);

  /**
   * Waits for a message, and returns all that have arrived on any subscription. The list is empty
   * if the timeout passes or the thread is interrupted first; an interrupt stays set.
   *
   * <p>Messages come in the order of publication, as nearly as can be known: what one thread
   * published on several topics keeps its order, unless the network itself loses or reorders it.
   * {@link Delivery#receivedNanos} is {@link System#nanoTime} as this method returns.
   */
  List<Delivery> receive(Duration timeout);

  /** Every publisher that discovery knows of now. It does not wait for the network. */
  List<Advertisement> advertisements();

  /** The same for every subscription. */
  List<Advertisement> subscribers();

  /**
   * The QoS policy, such as {@code reliability}, over which a subscription to the topic last
   * refused a publisher. Empty if it refused none, or has a publisher now.
   */
  Optional<String> incompatiblePolicy(String topic);

  /** Empty if this transport has no services, as the built-in one has none. */
  default Optional<Services> services() {
    return Optional.empty();
  }

  /**
   * Leaves the graph, after giving reliable readers half a second in all to acknowledge what was
   * published. An interrupt does not shorten that. Closing twice does no harm.
   */
  @Override
  void close();
}
