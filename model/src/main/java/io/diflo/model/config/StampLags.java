package io.diflo.model.config;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds out whether the stamps of some topics, and of their publishers, come from one clock. */
final class StampLags {
  /** The shortest default timeout: a topic that lags by more would never be fresh. */
  private static final long MAX_LAG_NANOS = 250_000_000;

  private static final double MAX_SHARE_LAGGING = 0.2;
  private static final int MIN_LAGGING = 5;

  private static final class Tally {
    long latestNanos;
    long count;
    long lagging;
  }

  private final Map<String, Tally> topics = new TreeMap<>();

  /** Recordings need not be in order of time. */
  void startRecording() {
    topics.values().forEach(topic -> topic.latestNanos = 0);
  }

  void add(String topic, long stampNanos) {
    if (stampNanos == 0) {
      return;
    }
    Tally tally = topics.computeIfAbsent(topic, name -> new Tally());
    long newestNanos = topics.values().stream().mapToLong(t -> t.latestNanos).max().orElseThrow();
    tally.lagging += newestNanos - stampNanos > MAX_LAG_NANOS ? 1 : 0;
    tally.count++;
    tally.latestNanos = stampNanos;
  }

  /** A topic whose stamps are often well behind those received just before them. */
  Optional<String> laggingTopic() {
    return topics.entrySet().stream()
        .filter(
            e ->
                e.getValue().lagging
                    >= Math.max(MIN_LAGGING, MAX_SHARE_LAGGING * e.getValue().count))
        .map(Map.Entry::getKey)
        .findFirst();
  }
}
