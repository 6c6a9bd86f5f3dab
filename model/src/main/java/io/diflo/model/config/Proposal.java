package io.diflo.model.config;

import static java.util.stream.Collectors.joining;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * The configuration that diflo would choose for some recordings.
 *
 * @param leftOut the names of the signals that it would not use, under the reason for each
 * @param losses in words, the signals among those that would make good channels, but that some
 *     recording lacks or that are past the limit
 */
public record Proposal(RobotConfig config, Map<String, Set<String>> leftOut, List<String> losses) {
  private static final int NAMES_IN_A_MESSAGE = 3;

  /**
   * Chooses channels, a rate, a history and a horizon.
   *
   * @throws BadInputException if no signal is fit to be a channel
   */
  public static Proposal of(List<Recording> recordings) {
    ChannelChoice choice = ChannelChoice.of(recordings);
    choice.warnOfTwoSources();
    Map<String, Set<String>> leftOut = choice.leftOut();
    if (choice.channels().isEmpty()) {
      String reasons =
          leftOut.keySet().stream().map(reason -> inWords(reason, leftOut)).collect(joining("; "));
      throw new BadInputException(
          "found nothing to learn from in %s (%s)"
              .formatted(recordings.get(0).name(), reasons.isEmpty() ? "no messages" : reasons));
    }
    double rateHz = Defaults.rateHz(choice.profiles());
    double horizon = Defaults.horizonSeconds(rateHz, choice.survey().medianDurationSeconds());
    return new Proposal(
        new RobotConfig(
            OptionalDouble.of(rateHz),
            OptionalDouble.of(Defaults.historySeconds(rateHz)),
            OptionalDouble.of(horizon),
            OptionalDouble.empty(),
            choice.channels()),
        leftOut,
        choice.lossReasons().stream().map(reason -> inWords(reason, leftOut)).toList());
  }

  /**
   * The configuration, for a user who has not seen what it leaves out.
   *
   * @throws BadInputException if there are {@link #losses}
   */
  public RobotConfig requireLossless() {
    if (!losses.isEmpty()) {
      throw new BadInputException(
          "the model would not watch %s. To train without them, save what 'diflo init' prints and give it as --config"
              .formatted(String.join("; ", losses)));
    }
    return config;
  }

  private static String inWords(String reason, Map<String, Set<String>> leftOut) {
    Set<String> names = leftOut.getOrDefault(reason, Set.of());
    int more = names.size() - NAMES_IN_A_MESSAGE;
    return names.stream().limit(NAMES_IN_A_MESSAGE).collect(joining(", "))
        + (more > 0 ? " and " + more + " more: " : ": ")
        + reason;
  }
}
