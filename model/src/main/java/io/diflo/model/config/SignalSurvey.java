package io.diflo.model.config;

import io.diflo.model.signal.Moment;
import io.diflo.model.signal.Nanos;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.Rows;
import io.diflo.msgs.schema.FieldPath;
import io.diflo.msgs.schema.MalformedMessageException;
import io.diflo.msgs.schema.Message;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;

/** One pass over recordings that profiles their fields. */
final class SignalSurvey {
  static final String IMU = "sensor_msgs/msg/Imu";

  /** The part of an Imu's orientation that does not depend on the route. */
  static final List<FieldPath> TILT =
      List.of(FieldPath.parse("orientation.roll"), FieldPath.parse("orientation.pitch"));

  /** A longer pause of all signals together is the recorder's, and no silence of any one. */
  private static final long MAX_BUSY_STEP_NANOS = 250_000_000;

  /** A field of a topic, in the messages of one frame or of all. */
  record Key(String topic, FieldPath field, Optional<String> frame) {
    private static final String CELL = "value[";

    /** The column's name, if this is a cell of a CSV row. */
    Optional<String> column() {
      String path = field.toString();
      return topic.equals(Rows.TOPIC) && path.startsWith(CELL)
          ? Optional.of(path.substring(CELL.length(), path.length() - 1))
          : Optional.empty();
    }

    boolean isOnCommandTopic() {
      return SignalName.of(topic).isCommand();
    }

    String label() {
      return column().orElse(topic + "/" + field) + frame.map("@"::concat).orElse("");
    }
  }

  /** The lengths of the arrays in a message, or just which are filled if they go by name. */
  private record Outline(String topic, List<Integer> sizes) {}

  private final Map<Key, SignalProfile> profiles = new LinkedHashMap<>();
  private final Map<String, List<Key>> keysByTopic = new HashMap<>();
  private final Map<String, SignalProfile> profilesByColumn = new HashMap<>();
  private final Map<Outline, Set<String>> namesSeen = new HashMap<>();
  private final StampLags clocks = new StampLags();
  private final List<Double> durationsSeconds = new ArrayList<>();
  private final Set<String> longArrays = new LinkedHashSet<>();
  private final Map<String, String> firstFaults = new HashMap<>();
  private final Set<String> commandTopics = new HashSet<>();
  private final boolean discovers;

  // Since the first message of the recording being read.
  private long elapsedNanos;
  private long busyNanos;

  private SignalSurvey(boolean discovers) {
    this.discovers = discovers;
  }

  /** Profiles the given fields alone. */
  static SignalSurvey ofFields(List<Recording> recordings, Function<Recording, List<Key>> fields) {
    SignalSurvey survey = new SignalSurvey(false);
    for (Recording recording : recordings) {
      Set<String> topics = new HashSet<>();
      for (Key key : fields.apply(recording)) {
        survey.watch(key);
        topics.add(key.topic());
      }
      survey.read(recording, topics);
    }
    return survey;
  }

  /** Profiles every number in the messages of the given topics. */
  static SignalSurvey ofTopics(
      List<Recording> recordings, Function<Recording, Set<String>> topics) {
    SignalSurvey survey = new SignalSurvey(true);
    recordings.forEach(recording -> survey.read(recording, topics.apply(recording)));
    return survey;
  }

  Map<Key, SignalProfile> profiles() {
    return Collections.unmodifiableMap(profiles);
  }

  StampLags clocks() {
    return clocks;
  }

  double medianDurationSeconds() {
    return durationsSeconds.stream().sorted().toList().get(durationsSeconds.size() / 2);
  }

  /** As {@code /topic/field}. */
  Set<String> longArrays() {
    return Collections.unmodifiableSet(longArrays);
  }

  /** What was wrong with the topic's first malformed message. */
  Optional<String> faultOn(String topic) {
    return Optional.ofNullable(firstFaults.get(topic));
  }

  /** Names the signals about which two sources disagree, in the first recording that shows any. */
  void warnOfTwoSources(List<Recording> recordings, Collection<Key> keys) {
    Set<Key> unnamed = new LinkedHashSet<>(keys);
    for (Recording recording : recordings) {
      List<Key> found =
          unnamed.stream().filter(key -> profile(key).hasTwoSourcesIn(recording)).toList();
      SourceConflicts.warn(recording, found.stream().map(Key::label).toList());
      found.forEach(unnamed::remove);
    }
  }

  private void read(Recording recording, Set<String> topics) {
    clocks.startRecording();
    elapsedNanos = 0;
    busyNanos = 0;
    LongSummaryStatistics times = new LongSummaryStatistics();
    recording.read(
        topics,
        delivery -> {
          long stepNanos = times.getCount() == 0 ? 0 : delivery.receivedNanos() - times.getMax();
          times.accept(delivery.receivedNanos());
          elapsedNanos += stepNanos;
          busyNanos += stepNanos > MAX_BUSY_STEP_NANOS ? 0 : stepNanos;
          try {
            add(recording, delivery);
          } catch (MalformedMessageException e) {
            // Resampling meets the same message, and reports it as a gap.
            firstFaults.putIfAbsent(delivery.topic(), String.valueOf(e.getMessage()));
          }
        });
    profiles.forEach((key, profile) -> profile.endRecording(recording, silenceClock(key)));
    durationsSeconds.add(Nanos.toSeconds(elapsedNanos));
  }

  /** Commands may all pause together, so theirs is the plain time. */
  private long silenceClock(Key key) {
    return commandTopics.contains(key.topic()) ? elapsedNanos : busyNanos;
  }

  private void discover(String topic, Message message) {
    FieldPath.Listing found = FieldPath.numbersIn(message);
    found.numbers().forEach(field -> watch(new Key(topic, field, Optional.empty())));
    found.longArrays().forEach(array -> longArrays.add(topic + "/" + array));
    if (message.type().name().equals(IMU)) {
      TILT.forEach(field -> watch(new Key(topic, field, Optional.empty())));
    }
  }

  private void add(Recording recording, Delivery delivery) {
    Message message = delivery.message();
    String topic = delivery.topic();
    if (discovers && mayHoldNewFields(topic, message)) {
      discover(topic, message);
    }
    Moment at = new Moment(message.stampNanos().orElse(0), delivery.receivedNanos());
    boolean used =
        recording.isTable()
            ? addCells(recording, message, at)
            : addFields(recording, topic, message, at);
    if (used) {
      clocks.add(topic, at.stampNanos());
    }
  }

  /** Looking for each of thousands of columns among a row's names would take their square. */
  private boolean addCells(Recording table, Message row, Moment at) {
    List<String> names = row.texts("name");
    double[] values = row.numbers("value");
    boolean used = false;
    for (int i = 0; i < values.length; i++) {
      SignalProfile profile = profilesByColumn.get(names.get(i));
      if (profile != null) {
        profile.add(table, at, busyNanos, "", values[i]);
        used = true;
      }
    }
    return used;
  }

  private boolean addFields(Recording recording, String topic, Message message, Moment at) {
    String frame = message.frame();
    boolean used = false;
    for (Key key : keysByTopic.getOrDefault(topic, List.of())) {
      OptionalDouble value =
          key.frame().orElse(frame).equals(frame)
              ? key.field().read(message)
              : OptionalDouble.empty();
      value.ifPresent(number -> profile(key).add(recording, at, silenceClock(key), frame, number));
      used |= value.isPresent();
    }
    return used;
  }

  private boolean mayHoldNewFields(String topic, Message message) {
    boolean keyed = message.type().hasNames();
    int most = keyed ? 1 : FieldPath.MAX_LISTED_ELEMENTS + 1;
    List<Integer> sizes = message.values().stream().map(v -> Math.min(v.size(), most)).toList();
    return namesSeen
        .computeIfAbsent(new Outline(topic, sizes), outline -> new HashSet<>())
        .addAll(keyed ? message.texts("name") : List.of(""));
  }

  private void watch(Key key) {
    if (!profiles.containsKey(key)) {
      var profile = new SignalProfile();
      profiles.put(key, profile);
      if (key.frame().isEmpty()) {
        key.column().ifPresent(column -> profilesByColumn.put(column, profile));
      }
      if (key.isOnCommandTopic()) {
        commandTopics.add(key.topic());
      }
      keysByTopic.computeIfAbsent(key.topic(), topic -> new ArrayList<>()).add(key);
    }
  }

  SignalProfile profile(Key key) {
    return Objects.requireNonNull(profiles.get(key));
  }
}
