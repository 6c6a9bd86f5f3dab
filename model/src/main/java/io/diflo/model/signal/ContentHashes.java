package io.diflo.model.signal;

import io.diflo.msgs.schema.Message;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Knows messages by their values alone, so that a copy of a recording with other times is still the
 * same data. It hashes each topic's last few distinct readings; which hashes are kept depends on
 * the hash alone, so every copy keeps the same ones.
 */
final class ContentHashes {
  private static final int ONE_IN = 128;

  /** Each reading is shifted out of the hash after 16 further ones. */
  private static final int BITS_PER_READING = Long.SIZE / 16;

  private static final class TopicState {
    long reading;
    long recent;
  }

  private final Map<String, List<Feed>> feedsByTopic;
  private final Map<String, TopicState> states = new HashMap<>();
  private final Set<String> hashes = new TreeSet<>();

  ContentHashes(List<Feed> feeds) {
    // A script gives the same commands in every run.
    feedsByTopic =
        feeds.stream()
            .filter(feed -> feed.control().isEmpty())
            .collect(Collectors.groupingBy(feed -> feed.topic().name()));
  }

  void add(String topic, Message message) {
    long reading = 0;
    for (Feed feed : feedsByTopic.getOrDefault(topic, List.of())) {
      reading = HashMixing.add(reading, feed.field().read(message).orElse(0));
    }
    TopicState state = states.computeIfAbsent(topic, name -> new TopicState());
    // A robot at rest is alike in many runs.
    if (reading != state.reading) {
      state.reading = reading;
      state.recent = (state.recent << BITS_PER_READING) + reading;
      if (HashMixing.mix(state.recent) % ONE_IN == 0) {
        hashes.add(HexFormat.of().toHexDigits(state.recent));
      }
    }
  }

  Set<String> hashes() {
    return Collections.unmodifiableSet(hashes);
  }
}
