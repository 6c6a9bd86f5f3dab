package io.diflo.msgs.recording;

import io.diflo.msgs.Delivery;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.storage.DataFile;
import io.diflo.msgs.recording.storage.Declaration;
import io.diflo.msgs.recording.storage.Entry;
import io.diflo.msgs.recording.storage.Selection;
import io.diflo.msgs.recording.storage.TimeSpan;
import io.diflo.msgs.recording.table.CsvFile;
import io.diflo.msgs.schema.InstalledTypes;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A ROS 2 bag, a ROS 1 bag or a table, or a range of one. This is an immutable handle: each read
 * opens the files again and streams them. Every fault of the files is a {@link BadInputException}.
 */
public final class Recording {
  private static final Logger LOG = LoggerFactory.getLogger(Recording.class);

  private final String name;
  private final Path path;
  private final MergedFiles parts;
  private final InstalledTypes types;
  private final Map<Declaration, Topic> topics = new LinkedHashMap<>();
  private final ClockStep clock;
  private final TimeSpan whole;
  private final TimeSpan selected;
  private @Nullable String sha256;

  private Recording(String given, List<DataFile> files, RangeSuffix range, InstalledTypes types) {
    this.name = given + range.suffix();
    this.path = Path.of(given);
    this.parts = new MergedFiles(files);
    this.types = types;
    for (Declaration declared : parts.declarations()) {
      Selection all = new Selection(Set.of(declared.topic()), TimeSpan.ALL, false);
      topics.put(declared, new Topic(declared, given, types, () -> parts.first(all)));
    }
    this.clock = ClockStep.in(parts);
    if (!clock.equals(ClockStep.NONE)) {
      LOG.warn("{} starts before its clock was set; those times are moved up to the rest", given);
    }
    this.whole = clock.mended(parts.span());
    this.selected = range.within(whole);
    if (selected.isEmpty() && range.fromNanos() > 0) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "%s: the recording is only %.3f s long",
              name,
              whole.lengthNanos() / 1e9));
    }
  }

  /**
   * The recordings that a user means: a bag folder, a bag file, a table, or a folder of those,
   * sorted by name. A suffix such as {@code @10:95}, {@code @10:} or {@code @:95} takes those
   * seconds of each, the end left out.
   *
   * @param types where to find the definitions that a bag lacks
   */
  public static List<Recording> find(String spec, InstalledTypes types) {
    int at = spec.lastIndexOf('@');
    if (at > 0 && !exists(spec) && exists(spec.substring(0, at))) {
      return find(spec.substring(0, at), RangeSuffix.atEndOf(spec), types);
    }
    return find(spec, RangeSuffix.WHOLE, types);
  }

  /** The whole of one recording. */
  public static Recording open(Path path) {
    List<Recording> found = find(path.toString(), RangeSuffix.WHOLE, InstalledTypes.NONE);
    if (found.size() > 1) {
      throw new BadInputException(path + " holds " + found.size() + " recordings; name one");
    }
    return found.get(0);
  }

  private static List<Recording> find(String given, RangeSuffix range, InstalledTypes types) {
    if (!exists(given)) {
      throw new BadInputException("cannot read " + given + ": no such file or folder");
    }
    Path path = Path.of(given);
    if (!Files.isDirectory(path)) {
      return List.of(new Recording(given, List.of(FileFormat.open(path)), range, types));
    }
    RecordingFolder folder = new RecordingFolder(path);
    Optional<List<DataFile>> bag = folder.asBag();
    List<Path> children = folder.recordings();
    List<Path> deeper = folder.leftOut();
    if (bag.isEmpty() && children.isEmpty()) {
      String why =
          deeper.isEmpty()
              ? ": no bag folder, and no .mcap, .db3, .bag, .csv or .tsv file"
              : " of its own; name a folder in it, such as " + deeper.get(0);
      throw new BadInputException(given + " holds no recordings" + why);
    }
    deeper.forEach(child -> LOG.warn("Leaving out the recordings in {}; name it too", child));
    if (bag.isPresent()) {
      return List.of(new Recording(given, bag.get(), range, types));
    }
    return children.stream()
        .flatMap(child -> find(child.toString(), range, types).stream())
        .toList();
  }

  private static boolean exists(String path) {
    return new File(path).exists();
  }

  /** These seconds of the whole recording, to the millisecond, as {@code @from:to} takes them. */
  public Recording between(double fromSeconds, double toSeconds) {
    RangeSuffix range =
        RangeSuffix.atEndOf(String.format(Locale.ROOT, "@%.3f:%.3f", fromSeconds, toSeconds));
    return new Recording(path.toString(), parts.files(), range, types);
  }

  /** As the user gave it, range included. */
  public String name() {
    return name;
  }

  public Path path() {
    return path;
  }

  /** Whether this is a CSV or TSV file, whose one topic {@link Rows} describes. */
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

  /** The hash of the data files, in hex. The range plays no part in it. */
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
    parts.read(
        new Selection(names, clock.stored(selected), false),
        entry -> sink.test(topicOf(entry).deliver(entry, clock.mended(entry.receivedNanos()))));
  }

  /** Streams the topic and the receive time of every message inside the range. */
  void readTimes(ObjLongConsumer<String> sink) {
    parts.read(
        parts.times(clock.stored(selected)),
        entry -> {
          sink.accept(entry.declaration().topic(), clock.mended(entry.receivedNanos()));
          return true;
        });
  }

  /** From the first message inside the range to the last. */
  TimeSpan extent() {
    return selected.isEmpty() ? selected : clock.mended(parts.extentIn(clock.stored(selected)));
  }

  /** A table's numeric columns. A bag has none. */
  public List<String> columns() {
    return parts.files().get(0) instanceof CsvFile table ? table.columns() : List.of();
  }

  private Topic topicOf(Entry entry) {
    Topic topic = topics.get(entry.declaration());
    if (topic == null) {
      throw new BadInputException(name + " changed while it was read");
    }
    return topic;
  }

  @Override
  public String toString() {
    return name;
  }
}
