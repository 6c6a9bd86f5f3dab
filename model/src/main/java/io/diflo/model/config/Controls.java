package io.diflo.model.config;

import io.diflo.model.config.RobotConfig.Entry;
import io.diflo.model.config.RobotConfig.Kind;
import io.diflo.model.signal.Channel;
import io.diflo.model.signal.Control;
import io.diflo.model.signal.Feed;
import io.diflo.model.signal.Inputs;
import io.diflo.model.signal.Mode;
import io.diflo.model.signal.Probe;
import io.diflo.model.signal.Silence;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.error.Spelling;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.schema.FieldPath;
import io.diflo.msgs.schema.MessageType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the commands, flags and modes of a configuration, and makes their channels. */
final class Controls {
  private static final Logger LOG = LoggerFactory.getLogger(Controls.class);

  private Controls() {}

  /**
   * The channels of {@code entry} if it is a {@link Control}, and none if it is measured. It is a
   * control if it says so, if it is text, or if it is a whole number that is published on change.
   *
   * @throws BadInputException if the recordings do not show its values
   */
  static List<Channel> channels(Entry entry, List<Recording> recordings, Recording reference) {
    boolean isMode = isMode(entry, reference);
    if (!isMode && !mayBeFlag(entry, reference) && entry.whenSilent().isEmpty()) {
      return List.of();
    }
    ControlProfile profile = new ControlProfile();
    recordings.forEach(recording -> read(entry, recording, profile));
    if (entry.whenSilent().isPresent()) {
      return channels(entry, isMode, entry.whenSilent().get(), profile, recordings);
    }
    if (entry.timeoutSeconds().isEmpty()
        && profile.isPublishedOnChange()
        && (isMode || profile.values(true).size() <= SignalValues.MAX_LEVELS)) {
      List<Channel> held = channels(entry, true, Silence.HOLD, profile, recordings);
      LOG.info("{} is published only on change, and is held as a mode", entry.name());
      return held;
    }
    return isMode ? channels(entry, true, Silence.FAULT, profile, recordings) : List.of();
  }

  /** {@code inputs}, with a channel for each further mode that the recordings show. */
  static Inputs withModesOf(List<Recording> recordings, Inputs inputs) {
    List<Channel> channels = new ArrayList<>();
    Set<String> done = new HashSet<>();
    for (int c = 0; c < inputs.channels().size(); c++) {
      Channel channel = inputs.channels().get(c);
      Optional<Mode> mode = channel.control().flatMap(Control::mode);
      if (mode.isEmpty()) {
        channels.add(channel);
      } else if (done.add(mode.get().name())) {
        ControlProfile profile = new ControlProfile();
        for (Recording recording : recordings) {
          Feed feed = inputs.in(recording).get(c);
          profile.add(recording, feed.topic().name(), feed.field());
        }
        Silence silence = channel.control().orElseThrow().silence();
        Set<String> known = new TreeSet<>(mode.get().known());
        known.addAll(profile.values(silence.equals(Silence.HOLD)));
        var whole =
            new Channel(
                mode.get().name(),
                channel.source(),
                channel.column(),
                true,
                channel.timeoutSeconds());
        channels.addAll(modes(whole, silence, List.copyOf(known)));
      }
    }
    return new Inputs(channels, inputs.topics());
  }

  private static List<Channel> channels(
      Entry entry,
      boolean isMode,
      Silence silence,
      ControlProfile profile,
      List<Recording> recordings) {
    boolean held = silence.equals(Silence.HOLD);
    boolean rests = silence.meaning() == Silence.Meaning.VALUE;
    Optional<Recording> lacking = profile.missingFrom(recordings, held);
    // A robot may rest through a whole recording, but not through all of them.
    if (lacking.isPresent() && !(rests && profile.isEverPublished())) {
      String hint =
          entry
              .column()
              .filter(column -> !lacking.get().columns().contains(column))
              .flatMap(column -> Spelling.closest(column, lacking.get().columns()))
              .map("; did you mean %s?"::formatted)
              .orElse("");
      throw new BadInputException(
          "no values of %s in %s%s".formatted(entry.name(), lacking.get().name(), hint));
    }
    if (isMode && rests) {
      throw new BadInputException("a mode has no value for its silence; say 'when_silent: hold'");
    }
    double timeout =
        entry.timeoutSeconds().orElse(Defaults.controlTimeoutSeconds(profile.intervalSeconds()));
    var channel =
        new Channel(
            entry.name(),
            entry.source(),
            entry.column(),
            true,
            timeout,
            Optional.empty(),
            Optional.of(new Control(silence, Optional.empty())));
    return isMode ? modes(channel, silence, profile.values(held)) : List.of(channel);
  }

  private static boolean isMode(Entry entry, Recording reference) {
    boolean isText = has(entry, reference, FieldPath::isText);
    if (isText && entry.kind().filter(kind -> kind != Kind.MODE).isPresent()) {
      throw new BadInputException(entry.name() + " is text, and so can only be a mode");
    }
    return isText || entry.kind().equals(Optional.of(Kind.MODE));
  }

  /** A whole number that the user chose, and said nothing more of. */
  private static boolean mayBeFlag(Entry entry, Recording reference) {
    return !entry.where().equals(Entry.PROPOSED)
        && entry.kind().isEmpty()
        && entry.timeoutSeconds().isEmpty()
        && has(entry, reference, FieldPath::isWholeNumber);
  }

  private static List<Channel> modes(Channel whole, Silence silence, List<String> values) {
    if (values.isEmpty() || values.size() > ControlProfile.MAX_MODES) {
      throw new BadInputException(
          "a mode takes from 1 to %d values, and %s takes %s"
              .formatted(
                  ControlProfile.MAX_MODES, whole.name(), values.isEmpty() ? "none" : "more"));
    }
    return Mode.channels(whole, silence, values);
  }

  private static void read(Entry entry, Recording recording, ControlProfile profile) {
    SignalSurvey.Key key = EntryKeys.of(entry, recording);
    // A command's column is empty where the robot rests throughout.
    boolean mayBeEmpty =
        entry.whenSilent().filter(s -> s.meaning() == Silence.Meaning.VALUE).isPresent();
    if (!mayBeEmpty && key.column().filter(recording.textColumns()::contains).isPresent()) {
      throw new BadInputException(
          "%s in %s holds no numbers, and only a bag's modes may be text"
              .formatted(key.label(), recording.name()));
    }
    profile.add(
        recording, key.topic(), new Probe(List.of(key.field()), key.frame(), Optional.empty()));
  }

  /** Whether the entry's field in a bag passes {@code test}. */
  private static boolean has(
      Entry entry, Recording reference, BiPredicate<FieldPath, MessageType> test) {
    return !reference.isTable()
        && entry
            .source()
            .filter(
                source ->
                    test.test(
                        FieldPath.parse(source.field()),
                        EntryKeys.typeIn(reference, source.topic())))
            .isPresent();
  }
}
