package io.diflo.node.arguments;

import io.diflo.msgs.error.BadInputException;
import io.diflo.node.arguments.Assignment.Scope;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads what a ROS 2 parameter file says to one node. */
final class ParameterYaml {
  private static final String PARAMETERS = "ros__parameters";

  /** Far more than any namespace needs. An anchor can make a mapping contain itself. */
  private static final int MAX_DEPTH = 16;

  private final String file;
  private final String fullName;
  private final List<Assignment> assignments = new ArrayList<>();
  private boolean addressed;

  private ParameterYaml(String file, String fullName) {
    this.file = file;
    this.fullName = fullName;
  }

  /** The assignments for the node {@code fullName}, in the file's order. */
  static List<Assignment> read(String file, String fullName) {
    if (!Files.isRegularFile(Path.of(file))) {
      throw new BadInputException(file + ": no such parameter file");
    }
    ParameterYaml reader = new ParameterYaml(file, fullName);
    try (Reader text = new UnicodeReader(Files.newInputStream(Path.of(file)))) {
      for (Node document : yaml().composeAll(text)) {
        reader.readNodes(document, "", 0);
      }
    } catch (MarkedYAMLException e) {
      int line = e.getProblemMark().getLine() + 1;
      throw new BadInputException(file + ":" + line + ": not YAML: " + e.getProblem(), e);
    } catch (IOException | YAMLException e) {
      throw new BadInputException(file + " cannot be read as UTF-8 YAML: " + e.getMessage(), e);
    }
    if (!reader.addressed) {
      LoggerFactory.getLogger(ParameterYaml.class)
          .warn(
              "{} has no parameters for {}; put them under that name, or under /**",
              file,
              fullName);
    }
    return reader.assignments;
  }

  /** The assignment {@code -p name:=value}, whose value is YAML too. */
  static Assignment argument(String name, String value, Scope scope) {
    String where = "-p " + name + ":=" + value;
    try {
      Node node = yaml().compose(new StringReader(value));
      return node == null
          ? new Assignment(where, name, Optional.of(""), Optional.empty(), scope)
          : new Assignment(where, name, text(node), items(node), scope);
    } catch (YAMLException e) {
      throw new BadInputException(where + ": the value is not YAML; put it in quotes", e);
    }
  }

  /** Tags such as launch_ros's {@code !!python/tuple} do no harm, since nothing is constructed. */
  private static Yaml yaml() {
    LoaderOptions options = new LoaderOptions();
    options.setTagInspector(tag -> true);
    options.setMergeOnCompose(true);
    return new Yaml(options);
  }

  /** Keys above {@code ros__parameters} join up to a node's name. */
  private void readNodes(Node node, String pattern, int depth) {
    if (!(node instanceof MappingNode mapping) || depth > MAX_DEPTH) {
      throw new BadInputException(
          "%s: expected a node's name, then '%s:', then the parameters"
              .formatted(where(node), PARAMETERS));
    }
    for (NodeTuple entry : mapping.getValue()) {
      String key = key(entry);
      if (!key.equals(PARAMETERS)) {
        String joined = (pattern + "/" + key).replaceAll("/+", "/");
        readNodes(entry.getValueNode(), joined, depth + 1);
      } else if (pattern.isEmpty()) {
        throw new BadInputException(
            "%s: '%s:' belongs under a node's name, or under '/**:'"
                .formatted(where(node), PARAMETERS));
      } else if (matches(pattern)) {
        addressed = true;
        readParameters(
            entry.getValueNode(), pattern.endsWith("*") ? Scope.SHARED_SECTION : Scope.THIS_NODE);
      }
    }
  }

  /** None of diflo's parameters is nested, so a group counts as one parameter. */
  private void readParameters(Node node, Scope scope) {
    if (node instanceof MappingNode mapping) {
      for (NodeTuple entry : mapping.getValue()) {
        assignments.add(
            new Assignment(
                where(entry.getKeyNode()),
                key(entry),
                text(entry.getValueNode()),
                items(entry.getValueNode()),
                scope));
      }
    } else if (!text(node).equals(Optional.of(""))) {
      throw new BadInputException(where(node) + ": expected lines of 'name: value'");
    }
  }

  /** {@code *} stands for one part of the name, and {@code **} for any number. */
  private boolean matches(String pattern) {
    StringBuilder regex = new StringBuilder();
    for (String part : pattern.substring(1).split("/", 0)) {
      regex.append(
          switch (part) {
            case "**" -> "(?:/\\w+)*";
            case "*" -> "/\\w+";
            default -> "/" + Pattern.quote(part);
          });
    }
    return fullName.matches(regex.toString());
  }

  private String key(NodeTuple entry) {
    return text(entry.getKeyNode())
        .orElseThrow(() -> new BadInputException(where(entry.getKeyNode()) + ": expected a name"));
  }

  private static Optional<String> text(Node node) {
    return node instanceof ScalarNode scalar ? Optional.of(scalar.getValue()) : Optional.empty();
  }

  private static Optional<List<String>> items(Node node) {
    if (node instanceof SequenceNode list
        && list.getValue().stream().allMatch(ScalarNode.class::isInstance)) {
      return Optional.of(list.getValue().stream().flatMap(item -> text(item).stream()).toList());
    }
    return Optional.empty();
  }

  private String where(Node node) {
    return file + ":" + (node.getStartMark().getLine() + 1);
  }
}
