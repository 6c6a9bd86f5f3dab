package io.diflo.msgs.recording;

import static java.util.stream.Collectors.joining;

import io.diflo.msgs.error.BadInputException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Other names for a recording's topics. The rule {@code FROM:=TO} renames a topic, or a namespace
 * with all that is in it, so {@code /r1:=/} strips one. The first rule that matches applies.
 */
public final class Remapping {
  public static final Remapping NONE = new Remapping(List.of());

  private static final String NAME = "[\\w/]*+";
  private static final Pattern RULE = Pattern.compile("(" + NAME + "):=(" + NAME + ")");

  /** The rules at the end of a recording's name. */
  static final Pattern SUFFIX = Pattern.compile("(?:," + NAME + ":=" + NAME + ")++$");

  /** Each name starts with a slash and ends without one, so the root is empty. */
  private record Rule(String from, String to) {
    Optional<String> apply(String topic) {
      String name = normal(topic);
      return (name + "/").startsWith(from + "/")
          ? Optional.of(to + name.substring(from.length())).filter(renamed -> !renamed.isEmpty())
          : Optional.empty();
    }

    @Override
    public String toString() {
      return (from.isEmpty() ? "/" : from) + ":=" + (to.isEmpty() ? "/" : to);
    }
  }

  private final List<Rule> rules;

  private Remapping(List<Rule> rules) {
    this.rules = rules;
  }

  /** Throws {@link BadInputException} unless each rule reads {@code FROM:=TO}. */
  public static Remapping parse(List<String> rules) {
    return new Remapping(rules.stream().map(Remapping::rule).toList());
  }

  /** Throws {@link BadInputException} unless {@code namespace} reads like {@code /r1}. */
  public static Remapping stripping(String namespace) {
    if (!namespace.matches(NAME) || normal(namespace).isEmpty()) {
      throw new BadInputException("'" + namespace + "' is not a namespace such as /robot_1");
    }
    return new Remapping(List.of(new Rule(normal(namespace), "")));
  }

  /** Whether it would rename a topic of {@code recording}. */
  public boolean appliesTo(Recording recording) {
    return !usedOn(recording.recordedTopicNames()).isEmpty();
  }

  /** These rules, and after them the others. */
  public Remapping then(Remapping others) {
    return new Remapping(Stream.concat(rules.stream(), others.rules.stream()).toList());
  }

  boolean isEmpty() {
    return rules.isEmpty();
  }

  /** Only the rules that rename one of {@code topics}. */
  Remapping usedOn(Collection<String> topics) {
    List<Rule> used = topics.stream().flatMap(topic -> ruleFor(topic).stream()).toList();
    return new Remapping(rules.stream().filter(used::contains).distinct().toList());
  }

  /**
   * The new name of each of {@code topics}. One whose name another has taken is left out, as a node
   * that is remapped to {@code /r1/odom} does not hear {@code /odom}.
   *
   * @throws BadInputException if two are renamed alike
   */
  Map<String, String> namesOf(Collection<String> topics, String recording) {
    Map<String, String> byNewName = new HashMap<>();
    Map<String, String> names = new TreeMap<>();
    for (String topic : topics) {
      ruleFor(topic).flatMap(rule -> rule.apply(topic)).ifPresent(name -> names.put(topic, name));
    }
    names.forEach(
        (topic, name) -> {
          String other = byNewName.put(name, topic);
          if (other != null) {
            throw new BadInputException(
                "%s: %s and %s would both be %s".formatted(recording, other, topic, name));
          }
        });
    topics.stream().filter(t -> !byNewName.containsKey(t)).forEach(t -> names.putIfAbsent(t, t));
    return names;
  }

  /** As it follows a recording's name, such as {@code ,/r1:=/}. */
  String suffix() {
    return rules.stream().map(rule -> "," + rule).collect(joining());
  }

  private Optional<Rule> ruleFor(String topic) {
    return rules.stream().filter(rule -> rule.apply(topic).isPresent()).findFirst();
  }

  private static Rule rule(String text) {
    Matcher names = RULE.matcher(text);
    if (!names.matches() || names.group(1).isEmpty()) {
      throw new BadInputException("'" + text + "' is not a remapping such as /r1/odom:=/odom");
    }
    return new Rule(normal(names.group(1)), normal(names.group(2)));
  }

  private static String normal(String name) {
    return ("/" + name).replaceAll("/+", "/").replaceAll("/$", "");
  }
}
