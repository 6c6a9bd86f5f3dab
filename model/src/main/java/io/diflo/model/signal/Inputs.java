package io.diflo.model.signal;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.error.Spelling;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.Rows;
import io.diflo.msgs.recording.Topic;
import io.diflo.msgs.schema.FieldPath;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The channels of a model, in the order of its features, and the topics that they come from. */
public record Inputs(List<Channel> channels, List<InputTopic> topics) {
  private static final Logger LOG = LoggerFactory.getLogger(Inputs.class);
  private static final InputTopic ROWS = InputTopic.of(Rows.TOPIC, Rows.TYPE, true);

  public Inputs {
    channels = List.copyOf(channels);
    topics = List.copyOf(topics);
  }

  /** On the robot, a channel that has only a column is read from the topic of rows. */
  public List<Feed> live() {
    return channels.stream()
        .map(
            channel ->
                channel.source().map(s -> fromTopic(channel, s)).orElseGet(() -> row(channel)))
        .toList();
  }

  /**
   * The feeds of {@code recording}.
   *
   * @throws BadInputException if it lacks a topic, or has another type on it
   */
  public List<Feed> in(Recording recording) {
    if (recording.isTable()) {
      for (Channel channel : channels) {
        if (channel.column().isEmpty()) {
          throw new BadInputException(
              "%s is a CSV file, and channel %s has no column"
                  .formatted(recording.name(), channel.name()));
        }
      }
      return withHeldValues(channels.stream().map(Inputs::row).toList(), recording);
    }
    List<Feed> feeds = live();
    Set<String> absent = restingTopicsAbsentFrom(recording, feeds);
    for (Feed feed : feeds) {
      if (absent.contains(feed.topic().name())) {
        continue;
      }
      String typeName = topicIn(recording, feed.topic().name()).typeName();
      if (!typeName.equals(feed.topic().typeName())) {
        throw new BadInputException(
            "%s in %s is a %s, and the model reads a %s"
                .formatted(
                    feed.topic().name(), recording.name(), typeName, feed.topic().typeName()));
      }
    }
    return withHeldValues(feeds, recording);
  }

  private static List<Feed> withHeldValues(List<Feed> feeds, Recording recording) {
    return feeds.stream()
        .map(
            feed ->
                feed.isHeld()
                    ? feed.after(feed.field().lastBeforeRangeOf(recording, feed.topic().name()))
                    : feed)
        .toList();
  }

  /** The names of the topics that are published only on change. */
  public static Set<String> heldTopicNames(List<Feed> feeds) {
    return topicsWhereSilenceMeans(Silence.Meaning.HOLD, feeds);
  }

  /** A recorder never learns of a command that nobody sends, but so it is with a misnamed one. */
  public static void warnOfAbsentCommands(Recording recording, List<Feed> feeds) {
    restingTopicsAbsentFrom(recording, feeds)
        .forEach(
            topic -> LOG.warn("{} has no topic {}, so that counts as silent", recording, topic));
  }

  private static Set<String> restingTopicsAbsentFrom(Recording recording, List<Feed> feeds) {
    Set<String> absent = new TreeSet<>(restingTopicNames(feeds));
    recording.topics().forEach(topic -> absent.remove(topic.name()));
    return absent;
  }

  /** The names of the topics that fall silent at rest. */
  public static Set<String> restingTopicNames(List<Feed> feeds) {
    return topicsWhereSilenceMeans(Silence.Meaning.VALUE, feeds);
  }

  private static Set<String> topicsWhereSilenceMeans(Silence.Meaning meaning, List<Feed> feeds) {
    Set<String> others =
        topicNames(feeds.stream().filter(feed -> feed.silence().meaning() != meaning).toList());
    return topicNames(
        feeds.stream().filter(feed -> !others.contains(feed.topic().name())).toList());
  }

  /** The names of the topics behind {@code feeds}. */
  public static Set<String> topicNames(List<Feed> feeds) {
    return feeds.stream().map(feed -> feed.topic().name()).collect(Collectors.toSet());
  }

  /**
   * The topic called {@code name}.
   *
   * @throws BadInputException listing the topics that the recording has instead
   */
  public static Topic topicIn(Recording recording, String name) {
    List<String> names = recording.topics().stream().map(Topic::name).toList();
    if (names.contains(name)) {
      return recording.topics().get(names.indexOf(name));
    }
    String hint = Spelling.closest(name, names).map("; did you mean %s?"::formatted).orElse("");
    throw new BadInputException(
        "no topic %s in %s (it has %s)%s"
            .formatted(name, recording.name(), String.join(", ", names), hint));
  }

  private Feed fromTopic(Channel channel, Channel.Source source) {
    InputTopic topic =
        topics.stream().filter(t -> t.name().equals(source.topic())).findFirst().orElseThrow();
    List<String> fields = channel.formula().map(Formula::fields).orElse(List.of(source.field()));
    return feed(channel, topic, fields.stream().map(FieldPath::parse).toList(), source.frame());
  }

  private static Feed row(Channel channel) {
    List<String> columns =
        channel.formula().map(Formula::columns).orElse(List.of(channel.column().orElseThrow()));
    return feed(channel, ROWS, columns.stream().map(Rows::field).toList(), Optional.empty());
  }

  private static Feed feed(
      Channel channel, InputTopic topic, List<FieldPath> paths, Optional<String> frame) {
    Probe probe = new Probe(paths, frame, channel.formula());
    return new Feed(
        channel.name(),
        topic,
        probe,
        Nanos.of(channel.timeoutSeconds()),
        channel.control(),
        Optional.empty());
  }
}
