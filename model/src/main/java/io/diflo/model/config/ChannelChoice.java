package io.diflo.model.config;

import static java.util.stream.Collectors.toSet;

import io.diflo.model.signal.Channel;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.Rows;
import io.diflo.msgs.recording.Topic;
import io.diflo.msgs.schema.FieldPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes each signal of some recordings as a channel, or leaves it out with a reason. */
final class ChannelChoice {
  private static final Set<String> STANDARD_TYPES =
      Set.of("sensor_msgs/msg/JointState", "nav_msgs/msg/Odometry", SignalSurvey.IMU);

  /** What describes the software or the surroundings, and not the robot. */
  private static final Pattern NEVER_STATE =
      Pattern.compile(
          "(rcl_interfaces|rosgraph_msgs|rosbag2_interfaces|diagnostic_msgs|tf2?(_msgs)?|visualization_msgs|diflo_msgs)/.*"
              + "|.*/(Image|CompressedImage|CameraInfo|PointCloud2?|LaserScan|OccupancyGrid|Path|String)");

  private static final String NOT_MOTION =
      "neither a JointState, Odometry or Imu, nor named as a measured motion";
  private static final String PAST_THE_LIMIT =
      "past the limit of " + RobotConfig.MAX_CHANNELS + " channels";
  private static final Pattern INDEX = Pattern.compile("\\[\\d+]($|@)");

  private static final double MIN_SILENCE_SECONDS = 0.5;
  private static final double MIN_COVERAGE = 0.8;
  private static final double SLOW_INTERVAL_SECONDS = 0.25;
  private static final double MAX_INTERVAL_RATIO = 10;

  /** A signal, and whether a standard message type says what it is. */
  private record Signal(
      SignalSurvey.Key key, SignalName name, SignalProfile profile, boolean standard) {}

  private final List<Recording> recordings;
  private final boolean everyTopic;
  private final Map<String, String> typeNames = new HashMap<>();
  private final SignalSurvey discovery;
  private final SignalSurvey survey;
  private final List<Signal> taken = new ArrayList<>();
  private final List<Signal> commands = new ArrayList<>();
  private final Map<String, Set<String>> leftOut = new LinkedHashMap<>();
  private final Set<String> lossReasons = new LinkedHashSet<>();

  private ChannelChoice(List<Recording> recordings, boolean everyTopic) {
    this.recordings = recordings;
    this.everyTopic = everyTopic;
    recordings.forEach(r -> r.topics().forEach(t -> typeNames.putIfAbsent(t.name(), t.typeName())));
    discovery = SignalSurvey.ofTopics(recordings, this::topicsIn);
    survey = splitByFrame(discovery);
    judgeSignals();
    leaveOutSlowSignals();
    keepWithinLimit();
    keepUsableCommands();
    listWhatGaveNoSignal();
  }

  /**
   * Chooses from a table's columns, or from the standard types for a robot's state and the topics
   * that are named for a motion. If the standard types give no channel, it turns to every topic.
   */
  static ChannelChoice of(List<Recording> recordings) {
    ChannelChoice choice = new ChannelChoice(recordings, false);
    return recordings.get(0).isTable() || choice.taken.stream().anyMatch(Signal::standard)
        ? choice
        : new ChannelChoice(recordings, true);
  }

  SignalSurvey survey() {
    return survey;
  }

  List<RobotConfig.Entry> channels() {
    return Stream.concat(
            taken.stream().map(signal -> entry(signal.key)),
            commands.stream().map(signal -> entry(signal.key).asRestingCommand()))
        .toList();
  }

  List<SignalProfile> profiles() {
    return taken.stream().map(Signal::profile).toList();
  }

  /** Names by reason. An array whose elements all share a reason is named once. */
  Map<String, Set<String>> leftOut() {
    Map<String, Set<String>> elements = new HashMap<>();
    for (SignalSurvey.Key key : survey.profiles().keySet()) {
      elements.computeIfAbsent(arrayOf(key.label()), array -> new HashSet<>()).add(key.label());
    }
    Map<String, Set<String>> listed = new LinkedHashMap<>();
    leftOut.forEach(
        (reason, names) -> {
          Set<String> shortened = new LinkedHashSet<>();
          for (String name : names) {
            Set<String> all = elements.getOrDefault(arrayOf(name), Set.of());
            shortened.add(all.size() > 1 && names.containsAll(all) ? arrayOf(name) : name);
          }
          listed.put(reason, shortened);
        });
    return listed;
  }

  /** The reasons among {@link #leftOut} that cost a signal which would make a good channel. */
  List<String> lossReasons() {
    return List.copyOf(lossReasons);
  }

  /** Of the channels, and of the signals that a second source may have spoilt with NaN. */
  void warnOfTwoSources() {
    Set<SignalSurvey.Key> keys = new LinkedHashSet<>(taken.stream().map(Signal::key).toList());
    survey
        .profiles()
        .forEach(
            (key, profile) -> {
              if (Exclusions.isOftenNotFinite(profile.values())) {
                keys.add(key);
              }
            });
    survey.warnOfTwoSources(recordings, keys);
  }

  private Set<String> topicsIn(Recording recording) {
    return recording.topics().stream()
        .filter(topic -> isWanted(topic) && topic.type().isPresent())
        .map(Topic::name)
        .collect(toSet());
  }

  private boolean isWanted(Topic topic) {
    String type = topic.typeName();
    if (STANDARD_TYPES.contains(type) || type.equals(Rows.TYPE.name())) {
      return true;
    }
    return !NEVER_STATE.matcher(type).matches()
        && (everyTopic || SignalName.of(topic.name()).isMotion() || SignalName.of(type).isMotion());
  }

  /** Where two publishers take turns to give a field, each gets a signal of its own. */
  private SignalSurvey splitByFrame(SignalSurvey whole) {
    List<SignalSurvey.Key> keys = new ArrayList<>();
    whole
        .profiles()
        .forEach(
            (key, profile) -> {
              List<String> frames = profile.alternatingFrames();
              if (frames.isEmpty()) {
                keys.add(key);
              }
              frames.forEach(
                  f -> keys.add(new SignalSurvey.Key(key.topic(), key.field(), Optional.of(f))));
            });
    return keys.size() == whole.profiles().size()
        ? whole
        : SignalSurvey.ofFields(recordings, recording -> keys);
  }

  private void judgeSignals() {
    List<Signal> signals = new ArrayList<>();
    survey.profiles().forEach((key, profile) -> signals.add(signal(key, profile)));
    Exclusions exclusions =
        new Exclusions(new SignalRelations(signals.stream().map(s -> s.profile.values()).toList()));
    signals.stream().filter(signal -> !isTilt(signal)).forEach(signal -> judge(signal, exclusions));
    // An Imu's rates and accelerations show its tilt, so the angles serve only where it has none.
    Set<String> topicsTaken = taken.stream().map(signal -> signal.key.topic()).collect(toSet());
    signals.stream()
        .filter(signal -> isTilt(signal) && !topicsTaken.contains(signal.key.topic()))
        .forEach(signal -> judge(signal, exclusions));
  }

  private Signal signal(SignalSurvey.Key key, SignalProfile profile) {
    boolean standard = STANDARD_TYPES.contains(typeNames.get(key.topic()));
    SignalName name = SignalName.of(entry(key));
    return new Signal(
        key, standard || key.column().isPresent() ? name : name.on(key.topic()), profile, standard);
  }

  private static boolean isTilt(Signal signal) {
    return signal.standard && SignalSurvey.TILT.contains(signal.key.field());
  }

  private void judge(Signal signal, Exclusions exclusions) {
    Optional<String> exclusion = exclusions.of(signal.name, signal.profile, signal.standard);
    if (exclusion.isEmpty() && isRestingCommand(signal)) {
      commands.add(signal);
      return;
    }
    Optional<String> objection = exclusion.or(() -> wrongRole(signal));
    if (objection.isPresent()) {
      leave(objection.get(), signal.key.label());
    } else {
      absence(signal).ifPresentOrElse(reason -> lose(reason, signal), () -> taken.add(signal));
    }
  }

  private static boolean isCommand(Signal signal) {
    return signal.key.column().isPresent()
        ? signal.name.isCommand()
        : signal.key.isOnCommandTopic();
  }

  /**
   * A stream of velocity commands, whose silence means zero. That of a position or of an occasional
   * set point does not. Where any topic may become state, one that never paused may yet do so.
   */
  private boolean isRestingCommand(Signal signal) {
    return isCommand(signal)
        && signal.name.isVelocity()
        && signal.profile.intervalSeconds() <= SLOW_INTERVAL_SECONDS
        && (everyTopic || fallsSilent(signal.profile));
  }

  /** Commands take the room that the state leaves, and are of no use without any. */
  private void keepUsableCommands() {
    int room = RobotConfig.MAX_CHANNELS - taken.stream().mapToInt(ChannelChoice::width).sum();
    for (Signal command : List.copyOf(commands)) {
      Optional<String> objection =
          taken.isEmpty()
              ? Optional.of("a command, with no state for it to explain")
              : lack(command);
      if (objection.isPresent() || room-- <= 0) {
        commands.remove(command);
        leave(objection.orElse(PAST_THE_LIMIT), command.key.label());
      }
    }
  }

  private static int width(Signal signal) {
    return Rotations.wraps(entry(signal.key), signal.profile) ? 2 : 1;
  }

  private Optional<String> wrongRole(Signal signal) {
    boolean isColumn = signal.key.column().isPresent();
    boolean command = isCommand(signal);
    if (command && fallsSilent(signal.profile)) {
      return Optional.of("a command that falls silent, which may be added with when_silent");
    }
    if (everyTopic || isColumn || signal.standard) {
      return Optional.empty();
    }
    if (command) {
      return Optional.of("a command, which may be added as input_only");
    }
    boolean motion = signal.name.isMotion() || SignalName.of(signal.key.label()).isMotion();
    return motion ? Optional.empty() : Optional.of(NOT_MOTION);
  }

  private Optional<String> absence(Signal signal) {
    SignalProfile profile = signal.profile;
    boolean patchy = !signal.standard && fallsSilent(profile) && profile.coverage() < MIN_COVERAGE;
    return lack(signal)
        .or(
            () ->
                Optional.of("silent for much of the time, and each silence would be a stop")
                    .filter(reason -> patchy));
  }

  private Optional<String> lack(Signal signal) {
    List<Recording> lacking = recordings.stream().filter(r -> !signal.profile.isIn(r)).toList();
    String more = lacking.size() == 1 ? "" : " and " + (lacking.size() - 1) + " more";
    return lacking.stream().findFirst().map(first -> "missing from " + first.name() + more);
  }

  private static boolean fallsSilent(SignalProfile profile) {
    return profile.longestSilenceSeconds()
        > Math.max(MIN_SILENCE_SECONDS, Defaults.timeoutSeconds(profile));
  }

  /** Beside fast signals, slow ones are mostly status reports, and would lower the rate. */
  private void leaveOutSlowSignals() {
    double fastest = taken.stream().mapToDouble(s -> s.profile.intervalSeconds()).min().orElse(0);
    double slowest = Math.max(SLOW_INTERVAL_SECONDS, MAX_INTERVAL_RATIO * fastest);
    for (Signal signal : List.copyOf(taken)) {
      if (!signal.standard && signal.profile.intervalSeconds() > slowest) {
        taken.remove(signal);
        leave("comes far more slowly than the other signals", signal.key.label());
      }
    }
  }

  /** Signals that are known to be motion have the first claim. */
  private void keepWithinLimit() {
    int room = RobotConfig.MAX_CHANNELS;
    Comparator<Signal> knownFirst = Comparator.comparing(s -> !s.standard && !s.name.isMotion());
    for (Signal signal : taken.stream().sorted(knownFirst).toList()) {
      room -= width(signal);
      if (room < 0) {
        taken.remove(signal);
        lose(PAST_THE_LIMIT, signal);
      }
    }
  }

  private void listWhatGaveNoSignal() {
    String tooLong = "an array of more than " + FieldPath.MAX_LISTED_ELEMENTS + " elements";
    discovery.longArrays().forEach(array -> leave(tooLong, array + "[]"));
    Set<String> heard = survey.profiles().keySet().stream().map(k -> k.topic()).collect(toSet());
    for (Recording recording : recordings) {
      recording.textColumns().forEach(column -> leave("holds no numbers", column));
      for (Topic topic : recording.topics()) {
        whyUnread(topic, heard).ifPresent(reason -> leave(reason, topic.name()));
      }
    }
  }

  private Optional<String> whyUnread(Topic topic, Set<String> heard) {
    if (!isWanted(topic)) {
      return Optional.of(
          NEVER_STATE.matcher(topic.typeName()).matches()
              ? "not the robot's own state"
              : NOT_MOTION);
    }
    try {
      topic.requireType();
    } catch (BadInputException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
    boolean listed =
        heard.contains(topic.name())
            || discovery.longArrays().stream().anyMatch(a -> a.startsWith(topic.name() + "/"));
    return listed
        ? Optional.empty()
        : Optional.of(discovery.faultOn(topic.name()).orElse("no numbers were recorded"));
  }

  private void lose(String reason, Signal signal) {
    lossReasons.add(reason);
    leave(reason, signal.key.label());
  }

  private void leave(String reason, String name) {
    leftOut.computeIfAbsent(reason, first -> new LinkedHashSet<>()).add(name);
  }

  private static String arrayOf(String name) {
    return INDEX.matcher(name).replaceAll("[]$1");
  }

  private static RobotConfig.Entry entry(SignalSurvey.Key key) {
    var source = new Channel.Source(key.topic(), key.field().toString(), key.frame());
    return RobotConfig.Entry.of(
        RobotConfig.Entry.PROPOSED,
        key.column().isPresent() ? Optional.empty() : Optional.of(source),
        key.column());
  }
}
