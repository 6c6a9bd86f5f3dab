package io.diflo.node.arguments;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.error.Spelling;
import io.diflo.node.arguments.Assignment.Scope;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.event.Level;

/** What follows {@code --ros-args}, as {@code ros2 run} and launch_ros pass it. */
public final class RosArguments {
  private static final List<String> REMAP = List.of("-r", "--remap");
  private static final List<String> PARAMETER = List.of("-p", "--param");
  private static final String PARAMETER_FILE = "--params-file";
  private static final String LOG_LEVEL = "--log-level";

  /** The launcher takes the enclave, and diflo does not have the logging back ends. */
  private static final List<String> WITH_VALUE =
      Stream.of(
              REMAP,
              PARAMETER,
              List.of(
                  PARAMETER_FILE,
                  LOG_LEVEL,
                  "-e",
                  "--enclave",
                  "--log-config-file",
                  "--log-file-name"))
          .flatMap(List::stream)
          .toList();

  private static final Pattern IGNORED_FLAG =
      Pattern.compile("--ros-args|--(enable|disable)-(rosout|stdout|external-lib)-logs");
  private static final Pattern RULE =
      Pattern.compile("(?:(\\w+):(?![/]{2}|=))?(.+?):=(.*)", Pattern.DOTALL);

  private record Argument(String flag, String value) {
    Rule rule() {
      Matcher parts = RULE.matcher(value);
      if (!parts.matches()) {
        throw new BadInputException(flag + " needs name:=value, not '" + value + "'");
      }
      return new Rule(Optional.ofNullable(parts.group(1)), parts.group(2), parts.group(3));
    }
  }

  /** {@code [node:]name:=value}. */
  private record Rule(Optional<String> node, String name, String value) {
    boolean concerns(String nodeName) {
      return node.stream().allMatch(nodeName::equals);
    }
  }

  private final List<Argument> arguments;
  private final Names names;

  private RosArguments(List<Argument> arguments) {
    this.arguments = arguments;
    names =
        names(
            arguments.stream().filter(a -> REMAP.contains(a.flag())).map(Argument::rule).toList());
  }

  /**
   * Reads the words of every {@code --ros-args} section, in order.
   *
   * @throws BadInputException if ROS 2 would not accept them
   */
  public static RosArguments parse(List<String> words) {
    List<Argument> arguments = new ArrayList<>();
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String flag = rest.next();
      if (WITH_VALUE.contains(flag) && rest.hasNext()) {
        arguments.add(new Argument(flag, rest.next()));
      } else if (!IGNORED_FLAG.matcher(flag).matches()) {
        throw new BadInputException(complaintAbout(flag));
      }
    }
    return new RosArguments(arguments);
  }

  private static String complaintAbout(String word) {
    if (WITH_VALUE.contains(word)) {
      return word + " needs a value";
    }
    String hint =
        word.contains(":=")
            ? "put -r before a remapping, and -p before a parameter"
            : Spelling.closest(word, WITH_VALUE)
                .map("did you mean %s?"::formatted)
                .orElse("put diflo's own arguments before --ros-args, or after --");
    return "'" + word + "' is not a ROS argument; " + hint;
  }

  /** As in ROS 2, the node's name is settled first, then its namespace, then its topics. */
  private static Names names(List<Rule> rules) {
    String original = Names.DEFAULT.node();
    String node = first(rules, original, List.of("__node", "__name")).orElse(original);
    return new Names(
        first(rules, node, List.of("__ns")).orElse(Names.DEFAULT.namespace()),
        node,
        rules.stream()
            .filter(
                rule ->
                    rule.concerns(node) && !rule.name().matches("__(node|name|ns)|rosservice://.*"))
            .map(
                rule -> new Names.Remap(rule.name().replaceFirst("^rostopic://", ""), rule.value()))
            .toList());
  }

  private static Optional<String> first(List<Rule> rules, String node, List<String> keys) {
    return rules.stream()
        .filter(rule -> rule.concerns(node) && keys.contains(rule.name()))
        .map(Rule::value)
        .findFirst();
  }

  public Names names() {
    return names;
  }

  /**
   * {@code defaults}, changed by every parameter and parameter file in order.
   *
   * @throws BadInputException for a bad value, or a name unknown to diflo that is meant for it
   */
  public Parameters parameters(Parameters defaults) {
    List<Assignment> assignments = new ArrayList<>();
    for (Argument argument : arguments) {
      if (argument.flag().equals(PARAMETER_FILE)) {
        assignments.addAll(ParameterYaml.read(argument.value(), names.fullName()));
      } else if (PARAMETER.contains(argument.flag()) && argument.rule().concerns(names.node())) {
        Rule rule = argument.rule();
        Scope scope = rule.node().isPresent() ? Scope.THIS_NODE : Scope.COMMAND_LINE;
        assignments.add(ParameterYaml.argument(rule.name(), rule.value(), scope));
      }
    }
    return defaults.with(assignments);
  }

  /** The level of this node's own logger or, failing that, of all loggers. */
  public Optional<Level> logLevel() {
    String own = names.fullName().substring(1).replace('/', '.') + ":=";
    List<String> levels =
        arguments.stream().filter(a -> a.flag().equals(LOG_LEVEL)).map(Argument::value).toList();
    return Stream.concat(
            levels.stream().filter(level -> !level.contains(":=")),
            levels.stream()
                .filter(level -> level.startsWith(own))
                .map(level -> level.substring(own.length())))
        .map(RosArguments::level)
        .reduce((earlier, later) -> later);
  }

  private static Level level(String word) {
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "debug" -> Level.DEBUG;
      case "info" -> Level.INFO;
      case "warn" -> Level.WARN;
      case "error", "fatal" -> Level.ERROR;
      default ->
          throw new BadInputException(
              LOG_LEVEL + " must be debug, info, warn, error or fatal, not '" + word + "'");
    };
  }
}
