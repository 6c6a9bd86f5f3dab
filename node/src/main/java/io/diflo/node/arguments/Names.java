package io.diflo.node.arguments;

import io.diflo.model.signal.Feed;
import io.diflo.model.signal.Inputs;
import io.diflo.msgs.error.BadInputException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A node's name, and what its topics are called on the graph, by ROS 2's rules.
 *
 * @param namespace such as {@code /robot_1}, or {@code /}
 * @param remaps of which the first that matches a topic applies
 */
public record Names(String namespace, String node, List<Remap> remaps) {
  /** The node {@code /diflo}, with nothing remapped. */
  public static final Names DEFAULT = new Names("/", "diflo", List.of());

  private static final String TOKEN = "[A-Za-z_][A-Za-z0-9_]*+";
  private static final Pattern ABSOLUTE = Pattern.compile("(?:/" + TOKEN + ")++");
  private static final String SPELLING =
      "each part holds only letters, digits and underscores, and does not start with a digit";

  /** The rule {@code from:=to}. Both are as typed: absolute, relative or under {@code ~}. */
  public record Remap(String from, String to) {}

  /** Throws {@link BadInputException} if ROS 2 does not allow one of the names. */
  public Names {
    remaps = List.copyOf(remaps);
    if (!node.matches(TOKEN)) {
      throw new BadInputException(
          "'" + node + "' is not a node name like diflo: it has no slash, and " + SPELLING);
    }
    if (!namespace.equals("/") && !ABSOLUTE.matcher(namespace).matches()) {
      throw new BadInputException(
          "'"
              + namespace
              + "' is not a namespace like /robot_1: it starts with a slash, and "
              + SPELLING);
    }
    for (Remap remap : remaps) {
      for (String name : List.of(remap.from(), remap.to())) {
        if (!ABSOLUTE.matcher(expand(name, namespace, node)).matches()) {
          throw new BadInputException(
              "cannot remap %s:=%s: '%s' is not a topic name, in which %s"
                  .formatted(remap.from(), remap.to(), name, SPELLING));
        }
      }
    }
  }

  /**
   * The node called {@code /robot_1/diflo}, with or without the first slash.
   *
   * @throws BadInputException if ROS 2 does not allow the name
   */
  public static Names of(String fullName) {
    String absolute = fullName.startsWith("/") ? fullName : "/" + fullName;
    int last = absolute.lastIndexOf('/');
    return new Names(
        absolute.substring(0, Math.max(1, last)), absolute.substring(last + 1), List.of());
  }

  /** Whether ROS 2 allows it: absolute, relative or under {@code ~}. */
  static boolean isTopicName(String name) {
    return ABSOLUTE.matcher(expand(name, DEFAULT.namespace, DEFAULT.node)).matches();
  }

  /** Such as {@code /robot_1/diflo}. */
  public String fullName() {
    return expand("~", namespace, node);
  }

  /** The absolute, remapped name of {@code /odom}, {@code cmd_vel} or {@code ~/reset}. */
  public String topic(String name) {
    String absolute = expand(name, namespace, node);
    return remaps.stream()
        .filter(remap -> expand(remap.from(), namespace, node).equals(absolute))
        .findFirst()
        .map(remap -> expand(remap.to(), namespace, node))
        .orElse(absolute);
  }

  /** A model's live feeds, from their remapped topics. */
  public List<Feed> feeds(Inputs inputs) {
    return inputs.live().stream().map(feed -> feed.from(topic(feed.topic().name()))).toList();
  }

  private static String expand(String name, String namespace, String node) {
    String prefix = namespace.equals("/") ? "" : namespace;
    if (name.equals("~") || name.startsWith("~/")) {
      return expand(prefix + "/" + node + name.substring(1), namespace, node);
    }
    String filled =
        name.replace("{node}", node).replace("{ns}", prefix).replace("{namespace}", prefix);
    return filled.startsWith("/") ? filled : prefix + "/" + filled;
  }
}
