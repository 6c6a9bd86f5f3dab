package io.diflo.node.live;

import io.diflo.model.signal.Inputs;
import io.diflo.msgs.Delivery;
import io.diflo.node.live.Topics.Topic;
import io.diflo.node.ros.SilenceDiagnosis;
import io.diflo.node.ros.Transport;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs why nothing arrives on a topic, once for each cause, from a thread of its own. */
final class SilenceLog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Node.class);

  /** Longer than discovery takes, and than the slowest channel's interval. */
  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(3);

  private final Transport transport;
  private final Topics topics;
  private final List<Topic> streams;
  private final Set<String> held;
  private final Set<String> resting;
  private final Set<String> heard = ConcurrentHashMap.newKeySet();
  private final Map<Topic, Optional<String>> logged = new HashMap<>();
  private final Thread thread = new Thread(this::watch, "diflo-silence");

  SilenceLog(Transport transport, Topics topics) {
    this.transport = transport;
    this.topics = topics;
    streams = topics.streams();
    held = Inputs.heldTopicNames(topics.feeds());
    resting = Inputs.restingTopicNames(topics.feeds());
    thread.setDaemon(true);
    thread.start();
  }

  void note(List<Delivery> deliveries) {
    deliveries.forEach(delivery -> heard.add(delivery.topic()));
  }

  private void watch() {
    try {
      while (true) {
        Thread.sleep(CHECK_INTERVAL.toMillis());
        streams.forEach(this::check);
      }
    } catch (InterruptedException | IllegalStateException nodeOrTransportClosed) {
      LOG.debug("No longer watching for silence");
    }
  }

  private void check(Topic topic) {
    // A held value need come only once.
    boolean isHeld = held.contains(topic.name());
    boolean wasHeard = isHeld ? heard.contains(topic.name()) : heard.remove(topic.name());
    Optional<String> cause = wasHeard ? Optional.empty() : causeOfSilence(topic);
    if (!cause.equals(logged.put(topic, cause))) {
      cause.ifPresent(why -> LOG.warn("Nothing arrives: {}", why));
    }
  }

  private Optional<String> causeOfSilence(Topic topic) {
    boolean isGated = topics.commands().filter(gated -> gated.in().equals(topic)).isPresent();
    boolean mayRest = isGated || resting.contains(topic.name());
    return SilenceDiagnosis.whyNothingArrives(transport, topic.name(), topic.type())
        .map(why -> isGated ? why + " (the type is set by cmd_vel_gate)" : why)
        .or(
            () ->
                mayRest
                    ? Optional.empty()
                    : Optional.of(topic.name() + " has a publisher, which is silent"));
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
