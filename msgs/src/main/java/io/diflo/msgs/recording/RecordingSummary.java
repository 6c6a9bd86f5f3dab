package io.diflo.msgs.recording;

import io.diflo.msgs.recording.storage.TimeSpan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a recording holds inside its range, measured by receive time.
 *
 * @param durationSeconds from the first message to the last
 * @param topics sorted by name
 * @param columns a table's numeric columns, less its time; empty for a bag
 */
public record RecordingSummary(
    double durationSeconds, List<TopicSummary> topics, List<String> columns) {
  /**
   * One topic's traffic. With fewer than two messages, the rate and the gap are 0.
   *
   * @param rateHz the mean, between the topic's own first and last message
   */
  public record TopicSummary(
      String name, String type, long count, double rateHz, double longestGapSeconds) {}

  public RecordingSummary {
    topics = List.copyOf(topics);
    columns = List.copyOf(columns);
  }

  /** Reads the recording through, decoding nothing. */
  public static RecordingSummary of(Recording recording) {
    Map<String, Tally> tallies = new HashMap<>();
    recording.readTimes(
        (topic, nanos) -> tallies.computeIfAbsent(topic, name -> new Tally()).add(nanos));
    TimeSpan span =
        tallies.values().stream().map(tally -> tally.span).reduce(TimeSpan.NONE, TimeSpan::union);
    List<TopicSummary> topics =
        recording.topics().stream()
            .map(topic -> tallies.getOrDefault(topic.name(), new Tally()).summary(topic))
            .toList();
    return new RecordingSummary(span.lengthNanos() / 1e9, topics, recording.columns());
  }

  private static final class Tally {
    private long count;
    private TimeSpan span = TimeSpan.NONE;
    private long longestGapNanos;

    void add(long nanos) {
      if (count++ > 0) {
        longestGapNanos = Math.max(longestGapNanos, nanos - span.lastNanos());
      }
      span = span.union(TimeSpan.at(nanos));
    }

    TopicSummary summary(Topic topic) {
      double rateHz = span.lengthNanos() == 0 ? 0 : (count - 1) * 1e9 / span.lengthNanos();
      return new TopicSummary(topic.name(), topic.typeName(), count, rateHz, longestGapNanos / 1e9);
    }
  }
}
