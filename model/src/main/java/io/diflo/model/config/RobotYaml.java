package io.diflo.model.config;

import io.diflo.model.config.RobotConfig.Kind;
import io.diflo.model.signal.Channel;
import io.diflo.model.signal.Silence;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.table.TableOptions;
import io.diflo.msgs.recording.table.TimeScale;
import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads {@code robot.yaml}. */
public final class RobotYaml {
  private static final List<String> KEYS =
      List.of(
          "rate",
          "history",
          "horizon",
          "false_stops_per_hour",
          "time_column",
          "time_unit",
          "row_rate",
          "channels");
  private static final List<String> CHANNEL_KEYS =
      List.of(
          "name",
          "topic",
          "field",
          "frame",
          "type",
          "stamps",
          "column",
          "as",
          "input_only",
          "timeout",
          "when_silent");

  private RobotYaml() {}

  /**
   * Reads and checks {@code file}.
   *
   * @throws BadInputException naming the line of the first mistake
   */
  public static RobotConfig read(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(file + ": no such file");
    }
    try (Reader text = new UnicodeReader(Files.newInputStream(file))) {
      Node root = new Yaml().compose(text);
      if (root == null) {
        throw new BadInputException(file + " is empty; 'diflo init' prints one to start from");
      }
      return config(new YamlSection(file.toString(), root, KEYS));
    } catch (MarkedYAMLException e) {
      int line = e.getProblemMark().getLine() + 1;
      throw new BadInputException(file + ":" + line + ": not YAML: " + e.getProblem() + hint(e), e);
    } catch (IOException | YAMLException e) {
      throw new BadInputException(file + " cannot be read as UTF-8 YAML: " + e.getMessage(), e);
    }
  }

  /** Between braces, YAML takes the bracket of {@code position[elbow]} for the start of a list. */
  private static String hint(MarkedYAMLException e) {
    return e.getProblem().endsWith("but got [") ? "; put a field that has [ ] in quotes" : "";
  }

  private static RobotConfig config(YamlSection root) {
    List<RobotConfig.Entry> channels =
        root.sections("channels", CHANNEL_KEYS).stream().map(RobotYaml::channel).toList();
    Set<String> names = new HashSet<>();
    for (RobotConfig.Entry channel : channels) {
      if (!names.add(channel.name())) {
        throw new BadInputException(channel.where() + ": a second channel " + channel.name());
      }
    }
    if (channels.stream().allMatch(RobotConfig.Entry::inputOnly)) {
      throw root.refusal("every channel is input_only, which leaves nothing to predict");
    }
    return new RobotConfig(
        root.number("rate", 0.1, 1000),
        root.number("history", 0.001, 60),
        root.number("horizon", 0.001, 60),
        root.number("false_stops_per_hour", 0.000001, 3600),
        channels,
        tables(root));
  }

  private static TableOptions tables(YamlSection root) {
    Optional<String> column = root.text("time_column");
    Optional<TimeScale> unit = root.parsed("time_unit", TimeScale::parse, "s, ms, us, ns, d");
    OptionalDouble rateHz =
        root.number("row_rate", TableOptions.MIN_ROW_RATE_HZ, TableOptions.MAX_ROW_RATE_HZ);
    try {
      return new TableOptions(column, unit, rateHz);
    } catch (BadInputException e) {
      throw new BadInputException(root.where() + ": " + e.getMessage(), e);
    }
  }

  private static RobotConfig.Entry channel(YamlSection section) {
    Optional<String> topic = section.text("topic");
    Optional<String> field = section.text("field");
    Optional<String> column = section.text("column");
    if (topic.isPresent() != field.isPresent() || (topic.isEmpty() && column.isEmpty())) {
      throw section.refusal("a channel needs a topic with a field, or a column, or both");
    }
    Optional<String> frame = section.anyText("frame");
    if (topic.isEmpty() && frame.isPresent()) {
      throw section.refusal("a frame needs a topic");
    }
    Optional<Channel.Source> source =
        topic.map(t -> new Channel.Source(t, field.orElseThrow(), frame));
    Optional<Kind> kind = section.choice("as", Kind.values());
    Optional<Silence> whenSilent = whenSilent(section, kind);
    boolean isControl = whenSilent.isPresent() || kind.equals(Optional.of(Kind.MODE));
    boolean inputOnly = section.flag("input_only").orElse(isControl);
    if (isControl && !inputOnly) {
      throw section.refusal("a mode, or a channel with when_silent, is always input_only");
    }
    return new RobotConfig.Entry(
        section.where(),
        section.text("name").orElse(RobotConfig.Entry.defaultName(source, column)),
        source,
        column,
        section.text("type"),
        section.flag("stamps"),
        kind,
        inputOnly,
        section.number("timeout", 0.06, 3600),
        whenSilent);
  }

  private static Optional<Silence> whenSilent(YamlSection section, Optional<Kind> kind) {
    Optional<Silence> silence =
        section.parsed("when_silent", RobotYaml::silence, "hold, or a number such as 0");
    if (silence.isPresent() && kind.filter(k -> k != Kind.VALUE && k != Kind.MODE).isPresent()) {
      throw section.refusal("when_silent goes only with 'as: value' or 'as: mode'");
    }
    if (silence.equals(Optional.of(Silence.HOLD)) && section.text("timeout").isPresent()) {
      throw section.refusal("a value that is held has no timeout");
    }
    return silence;
  }

  private static Optional<Silence> silence(String word) {
    try {
      return word.equals("hold")
          ? Optional.of(Silence.HOLD)
          : Optional.of(new BigDecimal(word).doubleValue())
              .filter(value -> Float.isFinite(value.floatValue()))
              .map(Silence::meaning);
    } catch (NumberFormatException notANumber) {
      return Optional.empty();
    }
  }
}
