package io.diflo.msgs.recording;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.storage.DataFile;
import io.diflo.msgs.recording.storage.Declaration;
import io.diflo.msgs.recording.storage.Entry;
import io.diflo.msgs.recording.storage.Selection;
import io.diflo.msgs.recording.storage.TimeSpan;
import io.diflo.msgs.recording.table.CsvFile;
import io.diflo.msgs.recording.table.TableOptions;
import io.diflo.msgs.schema.InstalledTypes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A ROS 2 bag, a ROS 1 bag or a table, or a range of one. This is an immutable handle: each read
 * opens the files again and streams them. Every fault of the files is a {@link BadInputException}.
 */
public final class Recording {
  private static final Logger LOG = LoggerFactory.getLogger(Recording.class);

  /** Hears of each recording that cannot be opened. */
  @FunctionalInterface
  public interface Faults {
    Faults THROW =
        (name, fault) -> {
          throw fault;
        };

    void accept(String name, BadInputException fault);
  }

  private final Location location;
  private final Remapping remapping;
  private final RangeSuffix range;
  private final MergedFiles parts;
  private final InstalledTypes types;
  private final Map<Declaration, Topic> recorded;
  private final Map<Declaration, Topic> topics;
  private final ClockStep clock;
  private final TimeSpan whole;
  private final TimeSpan selected;
  private @Nullable String sha256;

  private Recording(Location location, RangeSuffix range, InstalledTypes types) {
    String given = location.name();
    this.location = location;
    this.remapping = Remapping.NONE;
    this.range = range;
    this.recorded = new LinkedHashMap<>();
    this.topics = recorded;
    this.parts = new MergedFiles(location.files());
    this.types = types;
    for (Declaration declared : parts.declarations()) {
      Selection all = new Selection(Set.of(declared.topic()), TimeSpan.ALL, false);
      recorded.put(
          declared, new Topic(declared.topic(), declared, given, types, () -> parts.first(all)));
    }
    this.clock = ClockStep.in(parts, !isTable());
    if (!clock.equals(ClockStep.NONE)) {
      LOG.warn("{} starts before its clock was set; those times are moved up to the rest", given);
    }
    this.whole = clock.corrected(parts.span());
    this.selected = range.within(whole);
    if (selected.isEmpty() && range.fromNanos() > 0) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "%s: the recording is only %.3f s long",
              given + range.suffix(),
              whole.lengthNanos() / 1e9));
    }
  }

  private Recording(Recording original, Remapping remapping) {
    this.location = original.location;
    this.remapping = remapping;
    this.range = original.range;
    this.parts = original.parts;
    this.types = original.types;
    this.recorded = original.recorded;
    this.clock = original.clock;
    this.whole = original.whole;
    this.selected = original.selected;
    this.topics = new LinkedHashMap<>();
    Map<String, String> names = remapping.namesOf(original.recordedTopicNames(), location.name());
    recorded.forEach(
        (declared, topic) -> {
          String name = names.get(declared.topic());
          if (name != null) {
            topics.put(declared, topic.named(name));
          }
        });
  }

  /**
   * The recordings that a user means: a bag folder, a bag file, a table, or a folder of those,
   * sorted by name. A suffix such as {@code @10:95}, {@code @10:} or {@code @:95} takes those
   * seconds of each, the end left out. A table whose time restarts gives a recording for each run,
   * and {@code #2} before any range takes the second. Rules such as {@code ,/r1:=/} before any
   * range are a {@link Remapping}.
   *
   * @param types where to find the definitions that a bag lacks
   */
  public static List<Recording> find(String spec, InstalledTypes types) {
    return find(spec, types, TableOptions.NONE);
  }

  /** The same, with what the user says about the time in tables. */
  public static List<Recording> find(String spec, InstalledTypes types, TableOptions tables) {
    return find(spec, types, tables, Faults.THROW);
  }

  /** The same, less those that cannot be opened, which go to {@code faults}. */
  public static List<Recording> find(
      String spec, InstalledTypes types, TableOptions tables, Faults faults) {
    RecordingSpec parsed = RecordingSpec.parse(spec);
    List<Recording> found = new ArrayList<>();
    for (Location location : Location.find(parsed.path(), tables, faults)) {
      try {
        found.add(parsed.remap(new Recording(location, parsed.range(), types)));
      } catch (BadInputException e) {
        faults.accept(location.name(), e);
      }
    }
    return List.copyOf(found);
  }

  /** The whole of one recording. */
  public static Recording open(Path path) {
    return only(path.toString(), find(path.toString(), InstalledTypes.NONE));
  }

  /** The one recording that was found for {@code spec}, or an error that says how to name one. */
  public static Recording only(String spec, List<Recording> found) {
    if (found.size() > 1) {
      throw new BadInputException(
          "%s holds %d recordings; name one, such as %s"
              .formatted(spec, found.size(), found.get(0)));
    }
    return found.get(0);
  }

  /** These seconds of the whole recording, to the millisecond, as {@code @from:to} takes them. */
  public Recording between(double fromSeconds, double toSeconds) {
    RangeSuffix seconds =
        RangeSuffix.atEndOf(String.format(Locale.ROOT, "@%.3f:%.3f", fromSeconds, toSeconds));
    return new Recording(location, seconds, types).remapped(remapping);
  }

  /**
   * The same under further rules, of which its name shows those that rename a topic.
   *
   * @throws BadInputException if two topics would get one name
   */
  public Recording remapped(Remapping further) {
    Remapping used = remapping.then(further).usedOn(recordedTopicNames());
    return used.isEmpty() ? this : new Recording(this, used);
  }

  /** What a {@link Remapping} may rename. A table's one topic is not its own. */
  List<String> recordedTopicNames() {
    return isTable() ? List.of() : recorded.keySet().stream().map(Declaration::topic).toList();
  }

  /** As a user would give it, with its remapping and its range. */
  public String name() {
    return nameWithoutRange() + range.suffix();
  }

  /** The same without the range, so that another can follow it. */
  public String nameWithoutRange() {
    return location.name() + remapping.suffix();
  }

  /** The same, of a {@link #name} that was stored. */
  public static String nameWithoutRange(String name) {
    return RangeSuffix.removeFrom(name);
  }

  public Path path() {
    return location.path();
  }

  /** Whether this is a table, or a folder with one for each topic, which {@link Rows} describes. */
  public boolean isTable() {
    return parts.files().get(0) instanceof CsvFile;
  }

  /** Where the definitions that it lacks are sought. */
  public InstalledTypes types() {
    return types;
  }

  /** Sorted by name, with those that have no messages. */
  public List<Topic> topics() {
    Map<String, Topic> byName = new TreeMap<>();
    topics.values().forEach(topic -> byName.putIfAbsent(topic.name(), topic));
    return List.copyOf(byName.values());
  }

  /**
   * The receive time of the first message of the whole recording, or 0 if it has none. Ranges and
   * reported times count from here.
   */
  public long startNanos() {
    return whole.isEmpty() ? 0 : whole.firstNanos();
  }

  /**
   * The hash of the data files and, for one run of several, its number, in hex. Remapped topics
   * count too, since one bag may hold two robots. The range does not.
   */
  public synchronized String sha256() {
    if (sha256 == null) {
      sha256 = hash();
    }
    return sha256;
  }

  private String hash() {
    MessageDigest digest;
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java platform has SHA-256", e);
    }
    for (DataFile file : parts.files()) {
      try {
        Files.copy(file.path(), new DigestOutputStream(OutputStream.nullOutputStream(), digest));
      } catch (IOException e) {
        throw DataFile.unreadable(file.path(), e);
      }
    }
    digest.update(location.runSuffix().getBytes(StandardCharsets.UTF_8));
    topics.entrySet().stream()
        .filter(topic -> !topic.getKey().topic().equals(topic.getValue().name()))
        .map(topic -> topic.getKey().topic() + ":=" + topic.getValue().name())
        .sorted()
        .forEach(renamed -> digest.update(renamed.getBytes(StandardCharsets.UTF_8)));
    return HexFormat.of().formatHex(digest.digest());
  }

  /**
   * Streams these topics' messages inside the range, in order of receive time. A topic that the
   * recording lacks gives none; a message on one whose {@link Topic#type()} is empty is an error.
   */
  public void read(Set<String> names, Consumer<Delivery> sink) {
    readWhile(
        names,
        delivery -> {
          sink.accept(delivery);
          return true;
        });
  }

  /** The same, for as long as {@code sink} returns true. */
  public void readWhile(Set<String> names, Predicate<Delivery> sink) {
    readWhile(names, selected, sink);
  }

  /** Streams the messages that the range leaves out at the start, as {@link #read} does. */
  public void readBeforeRange(Set<String> names, Consumer<Delivery> sink) {
    if (!selected.isEmpty() && selected.firstNanos() > whole.firstNanos()) {
      readWhile(
          names,
          new TimeSpan(whole.firstNanos(), selected.firstNanos() - 1),
          delivery -> {
            sink.accept(delivery);
            return true;
          });
    }
  }

  private void readWhile(Set<String> names, TimeSpan span, Predicate<Delivery> sink) {
    Set<String> asRecorded =
        topics.entrySet().stream()
            .filter(topic -> names.contains(topic.getValue().name()))
            .map(topic -> topic.getKey().topic())
            .collect(Collectors.toSet());
    parts.read(
        new Selection(asRecorded, clock.stored(span), false),
        entry -> sink.test(topicOf(entry).deliver(entry, clock.corrected(entry.receivedNanos()))));
  }

  /** Streams the topic and the receive time of every message inside the range. */
  void readTimes(ObjLongConsumer<String> sink) {
    parts.read(
        parts.times(clock.stored(selected)),
        entry -> {
          Topic topic = topics.get(entry.declaration());
          if (topic != null) {
            sink.accept(topic.name(), clock.corrected(entry.receivedNanos()));
          }
          return true;
        });
  }

  /** From the first message inside the range to the last. */
  TimeSpan extent() {
    return selected.isEmpty() ? selected : clock.corrected(parts.extentIn(clock.stored(selected)));
  }

  /** A table's numeric columns. A bag has none. */
  public List<String> columns() {
    return tables().flatMap(table -> table.columns().stream()).toList();
  }

  /** A table's columns that hold only text, or nothing. */
  public List<String> textColumns() {
    return tables().flatMap(table -> table.textColumns().stream()).toList();
  }

  private Stream<CsvFile> tables() {
    return parts.files().stream().filter(CsvFile.class::isInstance).map(CsvFile.class::cast);
  }

  private Topic topicOf(Entry entry) {
    Topic topic = topics.get(entry.declaration());
    if (topic == null) {
      throw new BadInputException(name() + " changed while it was read");
    }
    return topic;
  }

  @Override
  public String toString() {
    return name();
  }
}
