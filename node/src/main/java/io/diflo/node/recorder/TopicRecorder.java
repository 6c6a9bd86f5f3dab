package io.diflo.node.recorder;

import static java.util.stream.Collectors.groupingBy;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.error.Spelling;
import io.diflo.msgs.recording.OfferedQos;
import io.diflo.msgs.schema.InstalledTypes;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.ros.Advertisement;
import io.diflo.node.ros.Qos;
import io.diflo.node.ros.Transport;
import io.diflo.node.ros.TypeHash;
import io.diflo.node.ros.WallClock;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Subscribes to topics as discovery finds them, and hands on what arrives with its wall time. */
public final class TopicRecorder {
  private static final Logger LOG = LoggerFactory.getLogger(TopicRecorder.class);
  private static final Duration DISCOVERY_PERIOD = Duration.ofMillis(100);

  /** Without multicast, discovery can take this long to find a publisher that is there. */
  private static final Duration DISCOVERY = Duration.ofSeconds(3);

  private record Subscribed(MessageType type, String typeHash, Qos qos) {
    boolean hears(Advertisement publisher) {
      return publisher.type().equals(type.name())
          && (publisher.reliable() || !qos.reliable())
          && (publisher.transientLocal() || !qos.transientLocal());
    }
  }

  private final Transport transport;
  private final InstalledTypes types;
  private final Set<String> named;
  private final WallClock clock = WallClock.system();
  private final Map<String, Subscribed> subscribed = new HashMap<>();
  private final Set<String> skipped = new HashSet<>();
  private final Set<String> warnings = new HashSet<>();
  private final SortedMap<String, Long> counts = new TreeMap<>();

  /** Records the {@code named} topics, or every topic if none is named. */
  public TopicRecorder(Transport transport, InstalledTypes types, Set<String> named) {
    this.transport = transport;
    this.types = types;
    this.named = Set.copyOf(named);
    named.forEach(topic -> counts.put(topic, 0L));
  }

  /**
   * Records until the limit has passed or the thread is interrupted; the interrupt stays set.
   *
   * @return the number of messages on each topic that was named or found
   */
  public SortedMap<String, Long> record(Duration limit, Consumer<Delivery> bag) {
    long startNanos = System.nanoTime();
    Duration nextDiscovery = Duration.ZERO;
    for (Duration elapsed = Duration.ZERO;
        elapsed.compareTo(limit) < 0 && !Thread.currentThread().isInterrupted();
        elapsed = Duration.ofNanos(System.nanoTime() - startNanos)) {
      if (elapsed.compareTo(nextDiscovery) >= 0) {
        List<Advertisement> publishers = transport.advertisements();
        follow(publishers);
        if (elapsed.compareTo(DISCOVERY) > 0) {
          warnOfAbsentees(publishers);
        }
        nextDiscovery = elapsed.plus(DISCOVERY_PERIOD);
      }
      receive(DISCOVERY_PERIOD, bag);
    }
    receive(Duration.ZERO, bag);
    warnOfAbsentees(transport.advertisements());
    return new TreeMap<>(counts);
  }

  /** What all publishers of a topic offered when its recording began. For the recording thread. */
  public OfferedQos offeredQos(String topic) {
    Qos qos = Objects.requireNonNull(subscribed.get(topic), topic).qos();
    return new OfferedQos(qos.reliable(), qos.transientLocal());
  }

  private void receive(Duration timeout, Consumer<Delivery> bag) {
    for (Delivery each : transport.receive(timeout)) {
      bag.accept(
          Delivery.of(each.topic(), clock.at(each.receivedNanos()), each.type(), each.cdr()));
      counts.merge(each.topic(), 1L, Long::sum);
    }
  }

  private void follow(List<Advertisement> publishers) {
    publishers.stream()
        .filter(publisher -> named.isEmpty() || named.contains(publisher.topic()))
        .filter(publisher -> !skipped.contains(publisher.topic()))
        .collect(groupingBy(Advertisement::topic))
        .forEach(this::follow);
  }

  private void follow(String topic, List<Advertisement> publishers) {
    Subscribed subscription = subscribed.get(topic);
    if (subscription == null) {
      subscribe(topic, publishers);
    } else if (!publishers.stream().allMatch(subscription::hears)) {
      warnOnce(topic + " has a further publisher of another type or QoS, which is not recorded");
    } else {
      publishers.forEach(publisher -> checkDefinition(publisher, subscription));
    }
  }

  /** The version of the type that has the publisher's hash or, failing that, the first. */
  private MessageType definition(Advertisement publisher) {
    List<MessageType> versions = types.versions(publisher.type());
    return versions.stream()
        .filter(version -> publisher.typeHash().equals(Optional.of(TypeHash.of(version))))
        .findFirst()
        .orElse(versions.get(0));
  }

  private void checkDefinition(Advertisement publisher, Subscribed subscription) {
    if (!publisher.typeHash().stream().allMatch(subscription.typeHash()::equals)) {
      warnOnce(
          "%s is published with another definition of %s than the bag stores, so it may be lost or misread; source the publisher's workspace, or give --msg-path"
              .formatted(publisher.topic(), publisher.type()));
    }
  }

  /** Subscribes reliable and transient local, as far as every publisher offers them. */
  private void subscribe(String topic, List<Advertisement> publishers) {
    Qos qos =
        new Qos(
            publishers.stream().allMatch(Advertisement::reliable),
            publishers.stream().allMatch(Advertisement::transientLocal),
            Qos.RELIABLE.depth());
    try {
      MessageType type = definition(publishers.get(0));
      transport.subscribe(topic, type, qos);
      var subscription = new Subscribed(type, TypeHash.of(type), qos);
      subscribed.put(topic, subscription);
      checkDefinition(publishers.get(0), subscription);
      counts.putIfAbsent(topic, 0L);
      LOG.info("Recording {} ({})", topic, type.name());
    } catch (BadInputException e) {
      skipped.add(topic);
      LOG.warn("Skipping {}: {}", topic, e.getMessage());
    }
  }

  private void warnOfAbsentees(List<Advertisement> publishers) {
    List<String> published = publishers.stream().map(Advertisement::topic).toList();
    for (String topic : named) {
      if (!subscribed.containsKey(topic) && !published.contains(topic)) {
        String hint =
            Spelling.closest(topic, published).map("; did you mean %s?"::formatted).orElse("");
        warnOnce(topic + " has no publisher" + hint);
      }
    }
  }

  private void warnOnce(String warning) {
    if (warnings.add(warning)) {
      LOG.warn("{}", warning);
    }
  }
}
