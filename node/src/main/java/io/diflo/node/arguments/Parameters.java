package io.diflo.node.arguments;

import io.diflo.model.device.Device;
import io.diflo.model.signal.Nanos;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.error.Spelling;
import io.diflo.node.arguments.Assignment.Scope;
import io.diflo.node.monitor.StopPolicy;
import io.diflo.node.ros.DeclaredParameter;
import io.diflo.node.ros.DeclaredParameter.Flag;
import io.diflo.node.ros.DeclaredParameter.Real;
import io.diflo.node.ros.DeclaredParameter.Word;
import io.diflo.node.ros.DeclaredParameter.Words;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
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

  /** Every parameter under its name, with a value that would set it to what it is. */
  public List<DeclaredParameter> declared() {
    return List.of(
        new Flag("use_sim_time", useSimTime, "Follow /clock"),
        seconds("max_verdict_age", maxVerdictAge, "until an all-clear becomes an overrun"),
        seconds("max_input_delay", maxInputDelay, "that a stamp may be off; 0 for any"),
        seconds("override_seconds", override, "for which an override lasts; 0 for none"),
        new Flag("latch_input_faults", latchInputFaults, "Bad input and overruns wait for a reset"),
        new Flag("shadow", shadow, "Only log and record would-be stops"),
        new Word("state_dir", stateFolder.toString(), "Holds the latch, the log and the bags"),
        choice("cmd_vel_gate", gate, "The type of the commands that the gate passes, or off"),
        new Real("caution_speed", cautionSpeed, "The share of a command that passes in a caution"),
        new Real("black_box_megabytes", (double) blackBoxBytes / MEGABYTE, "The disk for bags"),
        new Words("black_box_topics", blackBoxTopics, "Further topics for the bags"),
        choice("device", device, "Where the model runs"));
  }

  private static DeclaredParameter seconds(String name, Duration span, String meaning) {
    return new Real(name, Nanos.toSeconds(span.toNanos()), "Seconds " + meaning);
  }

  private static DeclaredParameter choice(String name, Enum<?> chosen, String description) {
    return new Word(name, chosen.name().toLowerCase(Locale.ROOT), description);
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

  private void checkName(Assignment assignment) {
    List<String> names = declared().stream().map(DeclaredParameter::name).toList();
    if (names.contains(assignment.name())) {
      return;
    }
    boolean isBare = assignment.scope() == Scope.COMMAND_LINE;
    // Without the value, which may be a whole robot_description.
    String where = isBare ? "-p " + assignment.name() : assignment.where();
    String unknown = where + ": diflo has no parameter '" + assignment.name() + "'; ";
    Optional<String> hint =
        Spelling.closest(assignment.name(), names).map("did you mean %s?"::formatted);
    String complaint = unknown + hint.orElse("it has " + String.join(", ", names));
    boolean isTypo = names.stream().anyMatch(name -> Spelling.isTypo(assignment.name(), name));
    if (assignment.scope() == Scope.THIS_NODE || (isBare && isTypo)) {
      throw new BadInputException(complaint);
    }
    if (isBare || hint.isPresent()) {
      // The logger is made late, since the same arguments choose its level.
      LoggerFactory.getLogger(Parameters.class).warn("Ignoring {}", complaint);
    }
  }
}
