package io.diflo.node.doctor;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.diflo.model.signal.Feed;
import io.diflo.model.signal.InputTopic;
import io.diflo.model.signal.Inputs;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.node.ros.InputQos;
import io.diflo.node.ros.SilenceDiagnosis;
import io.diflo.node.ros.Transport;
import io.diflo.node.ros.WallClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Subscribes as the node would, listens for a while, and says what the node would be missing. */
public final class InputCheck {
  /** Long enough for the slowest discovery, which is without multicast. */
  private static final Duration DISCOVERY = Duration.ofSeconds(3);

  private static final Duration POLL = Duration.ofMillis(20);

  private final Transport transport;
  private final Map<String, TopicCheck> checks = new LinkedHashMap<>();
  private final Set<String> resting;
  private final Optional<WallClock> wallClock;

  /**
   * Prepares to check {@code feeds}.
   *
   * @param clockTopic where the time comes from under {@code use_sim_time}; empty on the wall clock
   */
  public InputCheck(Transport transport, List<Feed> feeds, Optional<String> clockTopic) {
    this.transport = transport;
    wallClock = clockTopic.isPresent() ? Optional.empty() : Optional.of(WallClock.system());
    feeds.stream()
        .collect(groupingBy(Feed::topic, LinkedHashMap::new, toList()))
        .forEach((topic, read) -> checks.put(topic.name(), new TopicCheck(topic, read)));
    clockTopic
        .map(name -> InputTopic.of(name, BuiltInTypes.get("rosgraph_msgs/Clock"), false))
        .ifPresent(clock -> checks.putIfAbsent(clock.name(), new TopicCheck(clock, List.of())));
    resting = Inputs.restingTopicNames(feeds);
    checks.forEach(
        (name, check) ->
            InputQos.of(name, feeds)
                .forEach(qos -> transport.subscribe(name, check.topic().type(), qos)));
  }

  /** Gives discovery up to three seconds, and then listens for {@code duration}. */
  public List<Finding> listen(Duration duration) {
    long discoveredNanos = System.nanoTime() + DISCOVERY.toNanos();
    while (!checks.values().stream().allMatch(TopicCheck::wasHeard) && isBefore(discoveredNanos)) {
      receive();
    }
    long endNanos = System.nanoTime() + duration.toNanos();
    while (isBefore(endNanos)) {
      receive();
    }
    List<Finding> findings = new ArrayList<>();
    for (TopicCheck check : checks.values()) {
      findings.addAll(
          check.wasHeard() ? check.findings(endNanos, wallClock) : List.of(silence(check.topic())));
    }
    return findings;
  }

  private void receive() {
    for (Delivery delivery : transport.receive(POLL)) {
      Objects.requireNonNull(checks.get(delivery.topic())).accept(delivery);
    }
  }

  private Finding silence(InputTopic topic) {
    Optional<String> cause =
        SilenceDiagnosis.whyNothingArrives(transport, topic.name(), topic.type());
    if (resting.contains(topic.name())) {
      return cause
          .map(why -> Finding.warn(topic.name(), why))
          .orElse(Finding.ok(topic.name(), "silent, as a command at rest is"));
    }
    return Finding.fail(
        topic.name(),
        cause.orElse(topic.name() + " has a publisher, but no readable message came from it"));
  }

  private static boolean isBefore(long deadlineNanos) {
    return System.nanoTime() - deadlineNanos < 0 && !Thread.currentThread().isInterrupted();
  }
}
