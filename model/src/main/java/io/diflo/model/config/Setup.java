package io.diflo.model.config;

import static java.util.stream.Collectors.joining;

import io.diflo.model.config.RobotConfig.Entry;
import io.diflo.model.signal.Channel;
import io.diflo.model.signal.InputTopic;
import io.diflo.model.signal.Inputs;
import io.diflo.model.window.WindowSpec;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.error.Spelling;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.schema.FieldPath;
import io.diflo.msgs.schema.MessageType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A configuration checked against recordings, with everything that it left open filled in. */
public record Setup(Inputs inputs, WindowSpec windowSpec) {
  private static final Logger LOG = LoggerFactory.getLogger(Setup.class);

  /**
   * Resolves {@code config}.
   *
   * @throws BadInputException naming the line of a channel that some recording does not have
   */
  public static Setup of(RobotConfig config, List<Recording> recordings) {
    checkCount(config.channels().size());
    // Live topics behave as they do in a bag, so rates and types are taken from a bag if there is
    // one.
    Recording reference =
        recordings.stream().filter(r -> !r.isTable()).findFirst().orElse(recordings.get(0));
    Map<Entry, List<Channel>> made = new LinkedHashMap<>();
    for (Entry entry : config.channels()) {
      made.put(entry, at(entry, () -> Controls.channels(entry, recordings, reference)));
    }
    List<Entry> measured =
        made.keySet().stream().filter(e -> List.of().equals(made.get(e))).toList();
    if (measured.stream().allMatch(Entry::inputOnly)) {
      throw new BadInputException(
          "every channel is a command, a mode or input_only, which leaves nothing to predict");
    }
    SignalSurvey survey = SignalSurvey.ofFields(recordings, recording -> keys(measured, recording));

    List<SignalProfile> profiles = new ArrayList<>();
    Map<String, Boolean> stamped = new HashMap<>();
    boolean oneClock = shareAClock(survey, config);
    for (Entry entry : measured) {
      recordings.forEach(recording -> requireValues(entry, recording, survey));
      SignalProfile profile = survey.profile(EntryKeys.of(entry, reference));
      made.put(entry, channels(entry, recordings, reference, survey));
      profiles.add(profile);
      entry.source().ifPresent(s -> stamped.put(s.topic(), oneClock && profile.hasStamps()));
    }
    List<Channel> channels = made.values().stream().flatMap(List::stream).toList();
    checkCount(channels.size());
    // A proposal has given this warning already.
    survey.warnOfTwoSources(
        recordings,
        measured.stream()
            .filter(entry -> !entry.where().equals(Entry.PROPOSED))
            .map(entry -> EntryKeys.of(entry, reference))
            .toList());

    double rateHz = config.rateHz().orElse(Defaults.rateHz(profiles));
    double history = config.historySeconds().orElse(Defaults.historySeconds(rateHz));
    double horizon =
        config
            .horizonSeconds()
            .orElse(Defaults.horizonSeconds(rateHz, survey.medianDurationSeconds()));
    return new Setup(
        new Inputs(channels, topics(config, reference, stamped)),
        WindowSpec.of(rateHz, history, horizon));
  }

  /** The same, knowing also the modes that further recordings show. */
  public Setup withModesOf(List<Recording> recordings) {
    Inputs extended = Controls.withModesOf(recordings, inputs);
    checkCount(extended.channels().size());
    return new Setup(extended, windowSpec);
  }

  /**
   * A topic with no measured channel is not in {@code stamped}, and goes by the time of arrival.
   */
  private static List<InputTopic> topics(
      RobotConfig config, Recording reference, Map<String, Boolean> stamped) {
    Map<String, InputTopic> topics = new LinkedHashMap<>();
    for (Entry entry : config.channels()) {
      if (entry.source().isPresent()) {
        Channel.Source source = entry.source().get();
        boolean hasStamps = stamped.getOrDefault(source.topic(), false);
        topics.put(source.topic(), at(entry, () -> topic(config, source, reference, hasStamps)));
      }
    }
    return List.copyOf(topics.values());
  }

  private static void checkCount(int channels) {
    if (channels > RobotConfig.MAX_CHANNELS) {
      throw new BadInputException(
          "%d channels are more than the limit of %d; choose fewer in a robot.yaml"
              .formatted(channels, RobotConfig.MAX_CHANNELS));
    }
  }

  /**
   * Stamps from two clocks make no grid, so receive times take their place unless the user chose.
   */
  private static boolean shareAClock(SignalSurvey survey, RobotConfig config) {
    Optional<String> laggingTopic =
        survey
            .clocks()
            .laggingTopic()
            .filter(topic -> config.channels().stream().allMatch(e -> e.stamps().isEmpty()));
    laggingTopic.ifPresent(
        topic ->
            LOG.warn(
                "Stamps on {} are often behind the others, so all topics go by the time of arrival",
                topic));
    return laggingTopic.isEmpty();
  }

  private static List<Channel> channels(
      Entry entry, List<Recording> recordings, Recording reference, SignalSurvey survey) {
    SignalProfile profile = survey.profile(EntryKeys.of(entry, reference));
    double timeout = entry.timeoutSeconds().orElse(Defaults.timeoutSeconds(profile));
    Function<Entry, Rotations.Measured> measure =
        e ->
            new Rotations.Measured(
                new Channel(e.name(), e.source(), e.column(), entry.inputOnly(), timeout),
                survey.profile(EntryKeys.of(e, reference)));
    List<Rotations.Measured> siblings =
        Rotations.siblings(entry).stream()
            .filter(e -> recordings.stream().allMatch(r -> hasValues(e, r, survey)))
            .map(measure)
            .toList();
    List<Channel> channels = Rotations.channels(entry, measure.apply(entry), siblings);
    if (entry.kind().isEmpty() && channels.get(0).formula().isPresent()) {
      LOG.info(
          "{} describes a rotation, and is watched as {}",
          entry.name(),
          channels.stream().map(Channel::name).collect(joining(" and ")));
    } else if (entry.kind().isEmpty()) {
      Exclusions.byName(SignalName.of(entry), profile.values())
          .ifPresent(
              reason ->
                  LOG.warn(
                      "{}: {} may stop a healthy robot: {}; say 'as: rate', or 'as: value' to keep it",
                      entry.where(),
                      entry.name(),
                      reason));
    }
    return channels;
  }

  /** Each channel's own field, and the rest of any quaternion that it may belong to. */
  private static List<SignalSurvey.Key> keys(List<Entry> entries, Recording recording) {
    List<SignalSurvey.Key> keys = new ArrayList<>();
    for (Entry entry : entries) {
      keys.add(at(entry, () -> EntryKeys.of(entry, recording)));
      Rotations.siblings(entry)
          .forEach(sibling -> keyIfAny(sibling, recording).ifPresent(keys::add));
    }
    return keys;
  }

  private static boolean hasValues(Entry entry, Recording recording, SignalSurvey survey) {
    return keyIfAny(entry, recording)
        .filter(key -> survey.profile(key).isIn(recording))
        .isPresent();
  }

  private static Optional<SignalSurvey.Key> keyIfAny(Entry entry, Recording recording) {
    try {
      return Optional.of(EntryKeys.of(entry, recording))
          .filter(key -> !key.field().isText(EntryKeys.typeIn(recording, key.topic())));
    } catch (BadInputException noSuchField) {
      return Optional.empty();
    }
  }

  private static void requireValues(Entry entry, Recording recording, SignalSurvey survey) {
    SignalSurvey.Key key = EntryKeys.of(entry, recording);
    SignalProfile profile = survey.profile(key);
    if (!profile.isIn(recording)) {
      var present = SignalSurvey.ofTopics(List.of(recording), r -> Set.of(key.topic()));
      List<String> known =
          present.profiles().keySet().stream().map(SignalSurvey.Key::label).toList();
      String hint =
          Spelling.closest(key.label(), known).map("; did you mean %s?"::formatted).orElse("");
      throw new BadInputException(
          "%s: no values of %s in %s%s"
              .formatted(entry.where(), key.label(), recording.name(), hint));
    }
    if (!profile.alternatingFrames().isEmpty()) {
      throw new BadInputException(
          "%s: several publishers take turns to give %s; choose one with 'frame:', from '%s'"
              .formatted(
                  entry.where(), key.label(), String.join("', '", profile.alternatingFrames())));
    }
    if (Double.isInfinite(profile.intervalSeconds())) {
      throw new BadInputException(
          "%s is too short: it has one value of %s".formatted(recording.name(), key.label()));
    }
  }

  /** {@code type} and {@code stamps} hold for a whole topic, whichever of its channels has them. */
  private static InputTopic topic(
      RobotConfig config, Channel.Source source, Recording reference, boolean stamped) {
    List<Entry> onTopic =
        config.channels().stream()
            .filter(e -> e.source().map(s -> s.topic().equals(source.topic())).orElse(false))
            .toList();
    Optional<String> typeName = onTopic.stream().flatMap(e -> e.typeName().stream()).findFirst();
    if (reference.isTable() && typeName.isEmpty()) {
      throw new BadInputException(
          "CSV files do not tell the type of " + source.topic() + "; add 'type: pkg/msg/Name'");
    }
    MessageType type =
        reference.isTable()
            ? reference.types().get(typeName.orElseThrow())
            : EntryKeys.typeIn(reference, source.topic());
    FieldPath field = FieldPath.parse(source.field());
    // A table's numbers cannot stand for text.
    if (reference.isTable() || !field.isText(type)) {
      field.check(type);
    }
    boolean believed = onTopic.stream().allMatch(e -> e.stamps().orElse(true));
    return InputTopic.of(source.topic(), type, believed && type.hasHeader() && stamped);
  }

  /** Puts the place where {@code entry} was written before any error about it. */
  private static <T> T at(Entry entry, Supplier<T> step) {
    try {
      return step.get();
    } catch (BadInputException e) {
      throw new BadInputException(entry.where() + ": " + e.getMessage(), e);
    }
  }
}
