package io.diflo.node.arguments;

import io.diflo.model.device.Device;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.error.Spelling;
import io.diflo.node.arguments.Assignment.Scope;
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
 * @param latchInputFaults whether bad input and an overrun also wait for a reset
 * @param shadow whether the node only watches, and tells no robot what to do
 * @param stateFolder where a latched stop outlives a restart, with the event log and the bags
 * @param cautionSpeed the share of each command that the gate passes during a caution
 * @param blackBoxBytes how much disk the bags may take; zero for no black box
 * @param blackBoxTopics what the bags hold beside the model's inputs, as typed
 */
public record Parameters(
    boolean useSimTime,
    Duration maxVerdictAge,
    Duration maxInputDelay,
    Duration override,
    boolean latchInputFaults,
    boolean shadow,
    Path stateFolder,
    Gate gate,
    double cautionSpeed,
    long blackBoxBytes,
    List<String> blackBoxTopics,
    Device device) {

  private static final long MEGABYTE = 1_000_000;
  private static final long DEFAULT_BLACK_BOX_BYTES = 500 * MEGABYTE;

  private static final List<String> NAMES =
      List.of(
          "use_sim_time",
          "max_verdict_age",
          "max_input_delay",
          "override_seconds",
          "latch_input_faults",
          "shadow",
          "state_dir",
          "cmd_vel_gate",
          "caution_speed",
          "black_box_megabytes",
          "black_box_topics",
          "device");

  /** The type of the velocity commands that pass through the node, if any do. */
  public enum Gate {
    OFF,
    TWIST,
    TWIST_STAMPED
  }

  /** Throws {@link BadInputException} if one parameter asks for what another rules out. */
  public Parameters {
    blackBoxTopics = List.copyOf(blackBoxTopics);
    if (shadow && gate != Gate.OFF) {
      throw new BadInputException(
          "in shadow mode the node passes no commands: set cmd_vel_gate to off, and send them"
              + " straight to the base");
    }
    if (cautionSpeed < 1 && gate == Gate.OFF && !shadow) {
      throw new BadInputException("caution_speed needs the command gate: set cmd_vel_gate");
    }
    if (blackBoxBytes == 0 && !blackBoxTopics.isEmpty()) {
      throw new BadInputException("black_box_topics needs black_box_megabytes above 0");
    }
  }

  /** What a node has that is given no parameters. */
  public static Parameters defaults(Path stateFolder, Device device) {
    return new Parameters(
        false,
        StopPolicy.Limits.DEFAULT.maxVerdictAge(),
        StopPolicy.Limits.DEFAULT.maxInputDelay(),
        StopPolicy.Limits.DEFAULT.overrideSpan(),
        /* latchInputFaults= */ false,
        /* shadow= */ false,
        stateFolder,
        Gate.OFF,
        /* cautionSpeed= */ 1,
        DEFAULT_BLACK_BOX_BYTES,
        List.of(),
        device);
  }

  public StopPolicy.Limits limits() {
    return new StopPolicy.Limits(maxVerdictAge, maxInputDelay, override, latchInputFaults, shadow);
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
        given.apply("latch_input_faults").map(Assignment::flag).orElse(latchInputFaults),
        given.apply("shadow").map(Assignment::flag).orElse(shadow),
        given.apply("state_dir").flatMap(Assignment::folder).orElse(stateFolder),
        given.apply("cmd_vel_gate").map(a -> a.choice(Gate.values())).orElse(gate),
        given.apply("caution_speed").map(a -> a.number("a share", 0.1, 1)).orElse(cautionSpeed),
        given.apply("black_box_megabytes").map(Parameters::bytes).orElse(blackBoxBytes),
        given.apply("black_box_topics").map(Assignment::topics).orElse(blackBoxTopics),
        given.apply("device").map(a -> a.choice(Device.values())).orElse(device));
  }

  private static long bytes(Assignment megabytes) {
    return (long) Math.ceil(megabytes.number("a number", 0, 1e6) * MEGABYTE);
  }

  private static void checkName(Assignment assignment) {
    if (NAMES.contains(assignment.name())) {
      return;
    }
    String unknown = assignment.where() + ": diflo has no parameter '" + assignment.name() + "'; ";
    Optional<String> hint =
        Spelling.closest(assignment.name(), NAMES).map("did you mean %s?"::formatted);
    String complaint = unknown + hint.orElse("it has " + String.join(", ", NAMES));
    boolean isBare = assignment.scope() == Scope.COMMAND_LINE;
    boolean isTypo = NAMES.stream().anyMatch(name -> Spelling.isTypo(assignment.name(), name));
    if (assignment.scope() == Scope.THIS_NODE || (isBare && isTypo)) {
      throw new BadInputException(complaint);
    }
    if (isBare || hint.isPresent()) {
      // The logger is made late, since the same arguments choose its level.
      LoggerFactory.getLogger(Parameters.class).warn("Ignoring {}", complaint);
    }
  }
}
