package io.diflo.node.doctor;

import io.diflo.model.signal.Feed;
import io.diflo.model.signal.InputTopic;
import io.diflo.model.signal.Nanos;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.schema.MalformedMessageException;
import io.diflo.msgs.schema.Message;
import io.diflo.node.ros.WallClock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Listens to one of a model's topics, and judges its messages, their stamps and its channels. */
final class TopicCheck {
  /** Clocks that are merely out of step differ by less. A simulator starts in 1970. */
  private static final double OTHER_CLOCK_SECONDS = 60;

  /** The node's default {@code max_input_delay}. */
  private static final double OUT_OF_STEP_SECONDS = 0.5;

  private final InputTopic topic;
  private final List<ChannelCheck> channels;
  private final ArrivalRate messages = new ArrivalRate();
  private Optional<String> malformed = Optional.empty();

  private long stamps;
  private long firstStampNanos;
  private long lastStampNanos;

  TopicCheck(InputTopic topic, List<Feed> feeds) {
    this.topic = topic;
    channels = feeds.stream().map(ChannelCheck::new).toList();
  }

  InputTopic topic() {
    return topic;
  }

  boolean wasHeard() {
    return messages.count() > 0;
  }

  void accept(Delivery delivery) {
    messages.note(delivery.receivedNanos());
    try {
      Message message = delivery.message();
      if (topic.stamped()) {
        lastStampNanos = message.stampNanos().orElseThrow();
        firstStampNanos = stamps++ == 0 ? lastStampNanos : firstStampNanos;
      }
      channels.forEach(channel -> channel.accept(message, delivery.receivedNanos()));
    } catch (MalformedMessageException e) {
      malformed = Optional.of(String.valueOf(e.getMessage()));
    }
  }

  /**
   * A line for a topic that was heard, and one for each of its channels that is in trouble.
   *
   * @param wallClock what the stamps should follow; empty under simulated time
   */
  List<Finding> findings(long endNanos, Optional<WallClock> wallClock) {
    String rate = "%.1f Hz, %d channel(s)".formatted(messages.hertz(), channels.size());
    Optional<String> fault =
        malformed
            .map(reason -> "a message is malformed: " + reason)
            .or(this::frozenStamps)
            .or(() -> wallClock.flatMap(this::stampsOfAnotherClock));
    List<Finding> findings = new ArrayList<>();
    findings.add(
        fault
            .map(cause -> Finding.fail(topic.name(), rate + ", but " + cause))
            .or(
                () ->
                    wallClock
                        .flatMap(this::stampsOutOfStep)
                        .map(cause -> Finding.warn(topic.name(), rate + ", but " + cause)))
            .orElse(Finding.ok(topic.name(), rate)));
    channels.forEach(channel -> channel.trouble(endNanos).ifPresent(findings::add));
    return findings;
  }

  private Optional<String> frozenStamps() {
    return stamps > 1 && lastStampNanos <= firstStampNanos
        ? Optional.of(
            lastStampNanos == firstStampNanos
                ? "its stamps stand still at %.3f s".formatted(Nanos.toSeconds(lastStampNanos))
                : "its stamps jumped back")
        : Optional.empty();
  }

  private Optional<String> stampsOfAnotherClock(WallClock clock) {
    return offset(clock, OTHER_CLOCK_SECONDS)
        .map("%s; if they are simulated or replayed, set use_sim_time"::formatted);
  }

  private Optional<String> stampsOutOfStep(WallClock clock) {
    return offset(clock, OUT_OF_STEP_SECONDS)
        .map("%s; the node stops if that is over max_input_delay"::formatted);
  }

  private Optional<String> offset(WallClock clock, double leastSeconds) {
    double lagSeconds = Nanos.toSeconds(clock.at(messages.lastNanos()) - lastStampNanos);
    if (stamps == 0 || Math.abs(lagSeconds) < leastSeconds) {
      return Optional.empty();
    }
    return Optional.of(
        "its stamps are %.1f s %s the wall clock"
            .formatted(Math.abs(lagSeconds), lagSeconds > 0 ? "behind" : "ahead of"));
  }
}
