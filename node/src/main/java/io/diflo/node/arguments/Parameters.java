package io.diflo.node.arguments;

import io.diflo.model.device.Device;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.error.Spelling;
import io.diflo.node.monitor.StopPolicy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/**
 * The node's parameters. They are read once, at the start.
 *
 * @param maxVerdictAge how old a clear verdict may be before it becomes an {@code overrun} stop
 * @param maxInputDelay how far a stamp may be from the node's clock; zero for no limit
 * @param override for how long an override lifts an extrapolation stop; zero if it may not
 * @param stateFolder where a latched stop outlives a restart
 */
public record Parameters(
    boolean useSimTime,
    Duration maxVerdictAge,
    Duration maxInputDelay,
    Duration override,
    Path stateFolder,
    Gate gate,
    Device device) {

  private static final List<String> NAMES =
      List.of(
          "use_sim_time",
          "max_verdict_age",
          "max_input_delay",
          "override_seconds",
          "state_dir",
          "cmd_vel_gate",
          "device");

  /** The type of the velocity commands that pass through the node, if any do. */
  public enum Gate {
    OFF,
    TWIST,
    TWIST_STAMPED
  }

  /** What a node has that is given no parameters. */
  public static Parameters defaults(Path stateFolder, Device device) {
    return new Parameters(
        false,
        StopPolicy.Limits.DEFAULT.maxVerdictAge(),
        StopPolicy.Limits.DEFAULT.maxInputDelay(),
        StopPolicy.Limits.DEFAULT.overrideSpan(),
        stateFolder,
        Gate.OFF,
        device);
  }

  public StopPolicy.Limits limits() {
    return new StopPolicy.Limits(maxVerdictAge, maxInputDelay, override);
  }

  /** The user's own place for state, by the XDG convention. */
  public static Path defaultStateFolder() {
    String xdg = System.getenv().getOrDefault("XDG_STATE_HOME", "");
    return xdg.isEmpty() ? Path.of(home(), ".local", "state", "diflo") : Path.of(xdg, "diflo");
  }

  static String home() {
    return System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
  }

  /** These parameters, changed by {@code assignments}. The last for each name wins. */
  Parameters with(List<Assignment> assignments) {
    Map<String, Assignment> last = new HashMap<>();
    for (Assignment assignment : assignments) {
      checkName(assignment);
      last.put(assignment.name(), assignment);
    }
    Function<String, Optional<Assignment>> given = name -> Optional.ofNullable(last.get(name));
    return new Parameters(
        given.apply("use_sim_time").map(Assignment::flag).orElse(useSimTime),
        given.apply("max_verdict_age").map(a -> a.seconds(0.02, 10)).orElse(maxVerdictAge),
        given.apply("max_input_delay").map(a -> a.seconds(0, 60)).orElse(maxInputDelay),
        given.apply("override_seconds").map(a -> a.seconds(0, 30)).orElse(override),
        given.apply("state_dir").flatMap(Assignment::folder).orElse(stateFolder),
        given.apply("cmd_vel_gate").map(a -> a.choice(Gate.values())).orElse(gate),
        given.apply("device").map(a -> a.choice(Device.values())).orElse(device));
  }

  private static void checkName(Assignment assignment) {
    if (NAMES.contains(assignment.name())) {
      return;
    }
    String unknown = assignment.where() + ": diflo has no parameter '" + assignment.name() + "'; ";
    Optional<String> hint =
        Spelling.closest(assignment.name(), NAMES).map("did you mean %s?"::formatted);
    if (!assignment.shared()) {
      throw new BadInputException(unknown + hint.orElse("it has " + String.join(", ", NAMES)));
    }
    // The logger is made late, since the same arguments choose its level.
    hint.ifPresent(guess -> LoggerFactory.getLogger(Parameters.class).warn("{}{}", unknown, guess));
  }
}
