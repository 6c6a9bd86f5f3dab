package io.diflo.model.config;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.diflo.model.signal.Channel;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.Rows;
import io.diflo.msgs.recording.Topic;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The configuration that diflo would choose for some recordings.
 *
 * @param leftOut the names of the signals that it would not use, under the reason for each
 */
public record Proposal(RobotConfig config, Map<String, Set<String>> leftOut) {
  private static final Set<String> STATE_TYPES =
      Set.of(
          "sensor_msgs/msg/JointState",
          "nav_msgs/msg/Odometry",
          "sensor_msgs/msg/Imu",
          Rows.TYPE.name());

  /** What describes the software or the surroundings, and not the robot. */
  private static final Pattern NEVER_STATE =
      Pattern.compile(
          "(rcl_interfaces|rosgraph_msgs|rosbag2_interfaces|diagnostic_msgs|tf2?(_msgs)?|visualization_msgs|diflo_msgs)/.*"
              + "|.*/(Image|CompressedImage|CameraInfo|PointCloud2?|LaserScan|OccupancyGrid|Path|String)");

  /**
   * Chooses channels, a rate, a history and a horizon. The channels come from the standard types
   * for a robot's state or, if those give none, from any other topics.
   *
   * @throws BadInputException if no signal is fit to be a channel
   */
  public static Proposal of(List<Recording> recordings) {
    Choice standard =
        new Choice(recordings, STATE_TYPES::contains, "not a JointState, Odometry or Imu");
    Choice choice =
        standard.channels.isEmpty() && !recordings.get(0).isTable()
            ? new Choice(
                recordings, NEVER_STATE.asMatchPredicate().negate(), "not the robot's own state")
            : standard;
    check(choice.channels, choice.leftOut, recordings);
    double rateHz = Defaults.rateHz(choice.profiles);
    return new Proposal(
        new RobotConfig(
            OptionalDouble.of(rateHz),
            OptionalDouble.of(Defaults.historySeconds(rateHz)),
            OptionalDouble.of(
                Defaults.horizonSeconds(rateHz, choice.survey.medianDurationSeconds())),
            OptionalDouble.empty(),
            choice.channels),
        choice.leftOut);
  }

  /** The signals on the topics of some types, each taken or left out. */
  private static final class Choice {
    final SignalSurvey survey;
    final List<RobotConfig.Entry> channels = new ArrayList<>();
    final List<SignalProfile> profiles = new ArrayList<>();
    final Map<String, Set<String>> leftOut = new LinkedHashMap<>();

    Choice(List<Recording> recordings, Predicate<String> types, String otherwise) {
      survey = byPublisher(recordings, SignalSurvey.ofTopics(recordings, r -> topics(r, types)));
      survey.profiles().forEach((key, profile) -> judge(entry(key), profile, recordings));
      Set<String> heard =
          survey.profiles().keySet().stream().map(SignalSurvey.Key::topic).collect(toSet());
      for (Recording recording : recordings) {
        for (Topic topic : recording.topics()) {
          if (!types.test(topic.typeName())) {
            leave(otherwise, topic.name());
          } else if (topic.type().isEmpty()) {
            leave("cannot be decoded; 'diflo echo' says why", topic.name());
          } else if (!heard.contains(topic.name())) {
            leave("no numbers were recorded", topic.name());
          }
        }
      }
    }

    private void judge(RobotConfig.Entry entry, SignalProfile profile, List<Recording> recordings) {
      Optional<String> objection =
          Exclusions.of(entry, profile)
              .or(
                  () ->
                      recordings.stream()
                          .filter(recording -> !profile.isIn(recording))
                          .map(recording -> "missing from " + recording.name())
                          .findFirst());
      if (objection.isPresent()) {
        leave(objection.get(), entry.name().replaceAll("\\[\\d+]($|@)", "[]$1"));
      } else if (channels.size() == RobotConfig.MAX_CHANNELS) {
        leave("past the limit of " + RobotConfig.MAX_CHANNELS + " channels", entry.name());
      } else {
        channels.add(entry);
        profiles.add(profile);
      }
    }

    private void leave(String reason, String name) {
      leftOut.computeIfAbsent(reason, r -> new LinkedHashSet<>()).add(name);
    }
  }

  private static Set<String> topics(Recording recording, Predicate<String> types) {
    return recording.topics().stream()
        .filter(topic -> types.test(topic.typeName()) && topic.type().isPresent())
        .map(Topic::name)
        .collect(toSet());
  }

  /** Where two publishers take turns to give a field, each gets a signal of its own. */
  private static SignalSurvey byPublisher(List<Recording> recordings, SignalSurvey survey) {
    List<SignalSurvey.Key> keys = new ArrayList<>();
    survey
        .profiles()
        .forEach(
            (key, profile) -> {
              List<String> frames = profile.rivalFrames();
              if (frames.isEmpty()) {
                keys.add(key);
              }
              frames.forEach(
                  f -> keys.add(new SignalSurvey.Key(key.topic(), key.field(), Optional.of(f))));
            });
    return keys.size() == survey.profiles().size()
        ? survey
        : SignalSurvey.ofFields(recordings, r -> keys);
  }

  private static RobotConfig.Entry entry(SignalSurvey.Key key) {
    var source = new Channel.Source(key.topic(), key.field().toString(), key.frame());
    return RobotConfig.Entry.of(
        "init", key.column().isPresent() ? Optional.empty() : Optional.of(source), key.column());
  }

  private static void check(
      List<RobotConfig.Entry> channels,
      Map<String, Set<String>> leftOut,
      List<Recording> recordings) {
    if (channels.isEmpty()) {
      String reasons =
          leftOut.entrySet().stream()
              .map(e -> e.getValue().iterator().next() + ": " + e.getKey())
              .collect(joining("; "));
      throw new BadInputException(
          "found nothing to learn from in %s (%s)"
              .formatted(recordings.get(0).name(), reasons.isEmpty() ? "no messages" : reasons));
    }
  }
}
