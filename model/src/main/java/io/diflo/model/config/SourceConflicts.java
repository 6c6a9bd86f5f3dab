package io.diflo.model.config;

import io.diflo.model.signal.Feed;
import io.diflo.model.signal.Inputs;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.schema.MalformedMessageException;
import io.diflo.msgs.schema.Message;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Watches a recording's messages go by and, on closing, names the channels about which two sources
 * disagree. A tick averages their values, so what the model sees is true of neither.
 */
public final class SourceConflicts implements Consumer<Delivery>, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SourceConflicts.class);

  private final Recording recording;
  private final List<Feed> feeds;
  private final Set<String> topics;
  private final List<SourceCheck> checks;

  public SourceConflicts(Recording recording, List<Feed> feeds) {
    this.recording = recording;
    this.feeds = feeds.stream().filter(feed -> feed.control().isEmpty()).toList();
    topics = Inputs.topicNames(this.feeds);
    checks = this.feeds.stream().map(feed -> new SourceCheck()).toList();
  }

  @Override
  public void accept(Delivery delivery) {
    if (!topics.contains(delivery.topic())) {
      return;
    }
    try {
      Message message = delivery.message();
      long stampNanos = message.stampNanos().orElse(0);
      for (int i = 0; i < feeds.size(); i++) {
        SourceCheck check = checks.get(i);
        if (feeds.get(i).topic().name().equals(delivery.topic())) {
          feeds.get(i).field().read(message).ifPresent(value -> check.add(stampNanos, value));
        }
      }
    } catch (MalformedMessageException skipped) {
      return; // Resampling meets the same message, and reports it as a gap.
    }
  }

  @Override
  public void close() {
    warn(
        recording,
        IntStream.range(0, feeds.size())
            .filter(i -> checks.get(i).showsTwoSources())
            .mapToObj(i -> feeds.get(i).channel())
            .toList());
  }

  static void warn(Recording recording, List<String> signals) {
    if (!signals.isEmpty()) {
      LOG.warn(
          "{}: two sources seem to disagree about {}: the values jump between two tracks, which are averaged. Give each source its own {}",
          recording,
          String.join(", ", signals),
          recording.isTable() ? "columns" : "topic or frame");
    }
  }
}
