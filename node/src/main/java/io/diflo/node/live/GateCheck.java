package io.diflo.node.live;

import io.diflo.node.live.Topics.Topic;
import io.diflo.node.ros.Advertisement;
import io.diflo.node.ros.Publisher;
import io.diflo.node.ros.Transport;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds out whether the base can hear the command gate. It asks discovery from a thread of its own,
 * since the watchdog must not wait.
 */
final class GateCheck implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Node.class);

  /** Without multicast, discovery can take this long to find a subscriber that is there. */
  private static final Duration DISCOVERY = Duration.ofSeconds(3);

  private static final Duration INTERVAL = Duration.ofSeconds(1);

  private final Transport transport;
  private final Topic topic;
  private final Publisher gate;
  private final boolean isInBlackBox;
  private final Thread thread = new Thread(this::watch, "diflo-gate-check");
  private volatile Optional<String> fault = Optional.empty();

  /** {@code isInBlackBox} if the black box subscribes too, which it does as another participant. */
  GateCheck(Transport transport, Topic topic, Publisher gate, boolean isInBlackBox) {
    this.transport = transport;
    this.topic = topic;
    this.gate = gate;
    this.isInBlackBox = isInBlackBox;
  }

  void start() {
    thread.setDaemon(true);
    thread.start();
  }

  /** What the last check found. Any thread may ask. */
  Optional<String> fault() {
    return fault;
  }

  private void watch() {
    try {
      Thread.sleep(DISCOVERY.toMillis());
      while (true) {
        Optional<String> found = diagnose();
        if (!found.equals(fault)) {
          found.ifPresentOrElse(
              why -> LOG.error("The base may miss a stop: {}", why),
              () -> LOG.info("The gate is heard on {}", topic.name()));
        }
        fault = found;
        Thread.sleep(INTERVAL.toMillis());
      }
    } catch (InterruptedException | IllegalStateException nodeOrTransportClosed) {
      LOG.debug("No longer checking the gate's subscribers");
    }
  }

  /** One deaf subscriber is a fault even if another hears: that other may be only a recorder. */
  Optional<String> diagnose() {
    List<Advertisement> subscribers =
        transport.subscribers().stream().filter(each -> each.topic().equals(topic.name())).toList();
    long own = subscribers.stream().filter(Advertisement::own).count() + (isInBlackBox ? 1 : 0);
    Optional<String> mismatch =
        subscribers.stream().flatMap(each -> mismatch(each).stream()).sorted().findFirst();
    if (mismatch.isPresent() || gate.subscribers() > own) {
      return mismatch;
    }
    return Optional.of(
        subscribers.size() > own
            ? "no subscriber of %s has a QoS that suits the gate".formatted(topic.name())
            : "%s has no subscriber; remap it to the base's command topic".formatted(topic.name()));
  }

  private Optional<String> mismatch(Advertisement subscriber) {
    if (!subscriber.type().equals(topic.type().name())) {
      return Optional.of(
          "a subscriber of %s takes %s, and the gate sends %s; change cmd_vel_gate"
              .formatted(topic.name(), subscriber.type(), topic.type().name()));
    }
    return subscriber.transientLocal()
        ? Optional.of(
            "a subscriber of %s is transient local; make it volatile".formatted(topic.name()))
        : Optional.empty();
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
