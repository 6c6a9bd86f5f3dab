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
import io.diflo.msgs.recording.Rows;
import io.diflo.msgs.schema.FieldPath;
import io.diflo.msgs.schema.MessageType;
import java.util.ArrayList;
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
    SignalSurvey survey = SignalSurvey.ofFields(recordings, recording -> keys(config, recording));
    // Live topics behave as they do in a bag, so rates and types are taken from a bag if there is
    // one.
    Recording reference =
        recordings.stream().filter(r -> !r.isTable()).findFirst().orElse(recordings.get(0));
    List<Channel> channels = new ArrayList<>();
    List<SignalProfile> profiles = new ArrayList<>();
    Map<String, InputTopic> topics = new LinkedHashMap<>();
    boolean oneClock = shareAClock(survey, config);
    for (Entry entry : config.channels()) {
      recordings.forEach(recording -> requireValues(entry, recording, survey));
      SignalProfile profile = survey.profile(key(entry, reference));
      channels.addAll(channels(entry, recordings, reference, survey));
      profiles.add(profile);
      if (entry.source().isPresent()) {
        Channel.Source source = entry.source().get();
        boolean stamped = oneClock && profile.hasStamps();
        topics.put(source.topic(), at(entry, () -> topic(config, source, reference, stamped)));
      }
    }
    checkCount(channels.size());
    // A proposal has given this warning already.
    survey.warnOfTwoSources(
        recordings,
        config.channels().stream()
            .filter(entry -> !entry.where().equals(Entry.PROPOSED))
            .map(entry -> key(entry, reference))
            .toList());
    double rateHz = config.rateHz().orElse(Defaults.rateHz(profiles));
    double history = config.historySeconds().orElse(Defaults.historySeconds(rateHz));
    double horizon =
        config
            .horizonSeconds()
            .orElse(Defaults.horizonSeconds(rateHz, survey.medianDurationSeconds()));
    return new Setup(
        new Inputs(channels, List.copyOf(topics.values())),
        WindowSpec.of(rateHz, history, horizon));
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
    SignalProfile profile = survey.profile(key(entry, reference));
    double timeout = entry.timeoutSeconds().orElse(Defaults.timeoutSeconds(profile));
    Function<Entry, Rotations.Measured> measure =
        e ->
            new Rotations.Measured(
                new Channel(e.name(), e.source(), e.column(), entry.inputOnly(), timeout),
                survey.profile(key(e, reference)));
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
  private static List<SignalSurvey.Key> keys(RobotConfig config, Recording recording) {
    List<SignalSurvey.Key> keys = new ArrayList<>();
    for (Entry entry : config.channels()) {
      keys.add(at(entry, () -> key(entry, recording)));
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
      return Optional.of(key(entry, recording));
    } catch (BadInputException noSuchField) {
      return Optional.empty();
    }
  }

  private static SignalSurvey.Key key(Entry entry, Recording recording) {
    if (recording.isTable() || entry.source().isEmpty()) {
      String column =
          entry.column().orElseThrow(() -> new BadInputException(needsColumn(recording)));
      return new SignalSurvey.Key(
          Inputs.topicIn(recording, Rows.TOPIC).name(), Rows.field(column), Optional.empty());
    }
    Channel.Source source = entry.source().get();
    FieldPath field = FieldPath.parse(source.field());
    field.check(typeIn(recording, source.topic()));
    return new SignalSurvey.Key(source.topic(), field, source.frame());
  }

  private static String needsColumn(Recording recording) {
    return recording.name() + " is a CSV file, so this channel needs a column";
  }

  private static MessageType typeIn(Recording recording, String name) {
    return Inputs.topicIn(recording, name).requireType();
  }

  private static void requireValues(Entry entry, Recording recording, SignalSurvey survey) {
    SignalSurvey.Key key = key(entry, recording);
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
            : typeIn(reference, source.topic());
    FieldPath.parse(source.field()).check(type);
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
