package io.diflo.node.live;

import io.diflo.model.signal.Feed;
import io.diflo.model.signal.Inputs;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.MessageType;
import io.diflo.node.arguments.Names;
import io.diflo.node.arguments.Parameters;
import io.diflo.node.output.Output;
import io.diflo.node.supervisor.OperatorRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Every topic of one node, under the name that it has on the graph. */
final class Topics {
  private static final String RESET = OperatorRequest.RESET.topic();
  private static final String OVERRIDE = OperatorRequest.OVERRIDE.topic();
  private static final String CLOCK = "/clock";
  private static final String DIAGNOSTICS = "/diagnostics";
  private static final String COMMANDS_IN = "cmd_vel_in";
  private static final String COMMANDS_OUT = "cmd_vel";

  /** A topic's absolute name, and its type. */
  record Topic(String name, MessageType type) {}

  /** The two sides of the command gate. */
  record Commands(Topic in, Topic out) {}

  private final Names names;
  private final boolean useSimTime;
  private final List<Feed> feeds;
  private final Optional<Commands> commands;

  /** Throws {@link BadInputException} if a remapping has made one topic of two. */
  Topics(Names names, Inputs inputs, Parameters parameters) {
    this.names = names;
    useSimTime = parameters.useSimTime();
    feeds = names.feeds(inputs);
    commands =
        switch (parameters.gate()) {
          case OFF -> Optional.empty();
          case TWIST -> Optional.of(commands("geometry_msgs/Twist"));
          case TWIST_STAMPED -> Optional.of(commands("geometry_msgs/TwistStamped"));
        };
    List<String> own = new ArrayList<>(List.of(RESET, OVERRIDE, CLOCK, DIAGNOSTICS));
    Stream.of(Output.values()).forEach(output -> own.add(output.topicOf("~")));
    requireDistinct(
        Stream.concat(own.stream(), Inputs.topicNames(inputs.live()).stream().sorted()));
    if (commands.isPresent()) {
      // A command may be an input of the model too, from either side of the gate.
      requireDistinct(Stream.concat(own.stream(), Stream.of(COMMANDS_IN, COMMANDS_OUT)));
      commands.ifPresent(gated -> List.of(gated.in(), gated.out()).forEach(this::requireOneType));
      if (parameters.cautionSpeed() < 1) {
        commands.ifPresent(gated -> requireUnread(gated.in()));
      }
    }
  }

  List<Feed> feeds() {
    return feeds;
  }

  /** The topics that flow in: states, time and commands. */
  List<Topic> streams() {
    Stream<Topic> time = useSimTime ? Stream.of(clock()) : Stream.empty();
    return Stream.of(inputs().stream(), time, commands.map(Commands::in).stream())
        .flatMap(topics -> topics)
        .distinct()
        .toList();
  }

  private List<Topic> inputs() {
    return feeds.stream()
        .map(Feed::topic)
        .distinct()
        .map(t -> new Topic(t.name(), t.type()))
        .toList();
  }

  Topic output(Output output) {
    return new Topic(names.topic(output.topicOf("~")), output.type());
  }

  Topic reset() {
    return topic(RESET, "std_msgs/Empty");
  }

  Topic override() {
    return topic(OVERRIDE, "std_msgs/Empty");
  }

  Topic clock() {
    return topic(CLOCK, "rosgraph_msgs/Clock");
  }

  Topic diagnostics() {
    return topic(DIAGNOSTICS, "diagnostic_msgs/DiagnosticArray");
  }

  /** Empty if the gate is off. */
  Optional<Commands> commands() {
    return commands;
  }

  private Commands commands(String typeName) {
    return new Commands(topic(COMMANDS_IN, typeName), topic(COMMANDS_OUT, typeName));
  }

  private Topic topic(String name, String typeName) {
    return new Topic(names.topic(name), BuiltInTypes.get(typeName));
  }

  private void requireDistinct(Stream<String> unresolved) {
    Map<String, String> seen = new HashMap<>();
    for (String name : unresolved.toList()) {
      String other = seen.put(names.topic(name), name);
      if (other != null) {
        throw new BadInputException(
            "%s and %s would both be %s; remap them to different topics"
                .formatted(other, name, names.topic(name)));
      }
    }
  }

  /** A robot that is slower than the commands which the model reads looks like a faulty one. */
  private void requireUnread(Topic commandsIn) {
    if (Inputs.topicNames(feeds).contains(commandsIn.name())) {
      throw new BadInputException(
          "the model reads %s, so it would take caution_speed for a fault; remap that input to the gate's output"
              .formatted(commandsIn.name()));
    }
  }

  private void requireOneType(Topic gated) {
    for (Topic input : inputs()) {
      if (input.name().equals(gated.name()) && !input.equals(gated)) {
        throw new BadInputException(
            "the model reads %s as a %s, and cmd_vel_gate makes it a %s"
                .formatted(input.name(), input.type(), gated.type()));
      }
    }
  }
}
