package io.diflo.node.dds;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.dds.Subscription.Arrival;
import io.diflo.node.ros.Advertisement;
import io.diflo.node.ros.PublicationOrder;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Sample;
import io.diflo.node.ros.Transport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Speaks ROS 2's wire protocol through Eclipse Cyclone DDS, with no ROS install and no generated
 * code. It has no thread of its own: Cyclone's threads fill the readers, and the caller of {@link
 * #receive} empties them.
 */
public final class CycloneTransport implements Transport {
  private final Participant participant;
  private final NodeListing listing;
  private final int waitset;
  private final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();

  /** Owned by the receiving thread. */
  private final PublicationOrder<Arrival> order = new PublicationOrder<>(this::sweep);

  private CycloneTransport(Participant participant, String distro) {
    this.participant = participant;
    listing = new NodeListing(participant, distro);
    waitset = participant.createWaitset();
  }

  /**
   * Joins a domain. A process may join one many times at once, but only with the same settings.
   *
   * @throws io.diflo.msgs.error.BadInputException if Cyclone DDS 0.10 is missing or rejects the
   *     settings
   */
  public static Transport open(Domain domain) {
    return join(domain, "");
  }

  /**
   * Joins a domain as a node, which shows in {@code ros2 node list} and {@code ros2 node info} if
   * {@code ROS_DISTRO} names a known release.
   *
   * @param nodeName the namespace and the name, such as {@code /robot_1/diflo}
   * @throws io.diflo.msgs.error.BadInputException also if ROS 2 does not allow the name
   */
  public static Transport open(Domain domain, String nodeName) {
    CycloneTransport transport =
        join(domain, System.getenv().getOrDefault("ROS_DISTRO", "").strip());
    try {
      transport.announceNode(nodeName);
      return transport;
    } catch (RuntimeException e) {
      transport.close();
      throw e;
    }
  }

  static CycloneTransport join(Domain domain, String distro) {
    Participant participant = new Participant(domain);
    try {
      return new CycloneTransport(participant, distro);
    } catch (RuntimeException e) {
      participant.close();
      throw e;
    }
  }

  @Override
  public Publisher publisher(String topic, MessageType type, Qos qos) {
    return participant.whileOpen(
        () -> {
          var publisher = new CyclonePublisher(participant, WireNames.topic(topic), type, qos);
          listing.addWriter(publisher.writer());
          return publisher;
        });
  }

  @Override
  public void subscribe(String topic, MessageType type, Qos qos) {
    participant.whileOpen(
        () -> {
          Subscription subscription = new Subscription(participant, topic, type, qos);
          // Listed first, or the receiver would wake for samples that it cannot yet find.
          subscriptions.add(subscription);
          subscription.attachTo(waitset);
          listing.addReader(subscription.reader());
          return subscription;
        });
  }

  @Override
  public List<Delivery> receive(Duration timeout) {
    List<Arrival> arrivals = new ArrayList<>();
    participant.await(
        timeout, nanos -> (order.holdsSamples() || wakes(nanos)) && arrivals.addAll(order.next()));
    long receivedNanos = System.nanoTime();
    List<Delivery> deliveries = new ArrayList<>(arrivals.size());
    for (Arrival arrival : arrivals) {
      deliveries.add(arrival.at(receivedNanos));
    }
    return deliveries;
  }

  void announceNode(String fullName) {
    participant.whileOpen(
        () -> {
          listing.announce(fullName);
          return listing;
        });
  }

  @Override
  public List<Advertisement> advertisements() {
    return participant.whileOpen(() -> Endpoints.writersSeenBy(participant.handle()));
  }

  @Override
  public List<Advertisement> subscribers() {
    return participant.whileOpen(() -> Endpoints.readersSeenBy(participant.handle()));
  }

  @Override
  public Optional<String> incompatiblePolicy(String topic) {
    return participant.whileOpen(
        () ->
            subscriptions.stream()
                .filter(subscription -> subscription.topic().equals(topic))
                .flatMap(subscription -> subscription.incompatiblePolicy().stream())
                .findFirst());
  }

  @Override
  public synchronized void close() {
    try {
      participant.close();
    } finally {
      subscriptions.forEach(Subscription::close);
      subscriptions.clear();
    }
  }

  private boolean wakes(long withinNanos) {
    return Ddsc.check(Ddsc.dds_waitset_wait(waitset, null, 0, withinNanos), "wait for data") > 0;
  }

  private List<Sample<Arrival>> sweep() {
    List<Sample<Arrival>> samples = new ArrayList<>();
    for (Subscription subscription : subscriptions) {
      samples.addAll(subscription.take());
    }
    return samples;
  }
}
