package io.diflo.model.config;

import io.diflo.model.signal.Channel;
import io.diflo.msgs.recording.table.TableOptions;
import java.util.LinkedHashMap;
import java.util.Map;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Writes a proposal as a commented {@code robot.yaml}. */
public final class ProposalYaml {
  private static final String HEAD =
      """
      # What diflo watches on this robot. It works as it is: diflo train --config robot.yaml ...

      rate: %s  # verdicts a second
      history: %s  # seconds of recent samples behind each verdict, and so of warm-up
      horizon: %s  # seconds predicted, in up to ten points

      # How often a normal robot may be stopped. Left out, it is as rare as the recordings can show.
      # false_stops_per_hour: 1

      %s# A channel is a topic and a field, or a CSV column, or both (then add the topic's type).
      # It may also have a name, a timeout in seconds, and input_only: true.
      # A command may have a value for its silence, when_silent: 0. A flag or a mode takes as: mode.
      channels:
      """;

  private ProposalYaml() {}

  /** With the options that the recordings were read with, so that the file stands for them. */
  public static String of(Proposal proposal, TableOptions tables) {
    RobotConfig config = proposal.config();
    StringBuilder text =
        new StringBuilder(
            HEAD.formatted(
                YamlSection.plain(config.rateHz().orElseThrow()),
                YamlSection.plain(config.historySeconds().orElseThrow()),
                YamlSection.plain(config.horizonSeconds().orElseThrow()),
                tableKeys(tables)));
    config.channels().forEach(channel -> text.append("  - ").append(line(channel)));
    proposal
        .leftOut()
        .forEach(
            (reason, names) -> {
              text.append('\n').append(comment("Left out (" + reason + "):"));
              names.forEach(name -> text.append(comment("  " + name)));
            });
    return text.toString();
  }

  private static String tableKeys(TableOptions tables) {
    StringBuilder keys = new StringBuilder();
    tables
        .timeColumn()
        .ifPresent(
            name -> keys.append(dump(Map.of("time_column", name), DumperOptions.FlowStyle.BLOCK)));
    tables
        .timeUnit()
        .ifPresent(unit -> keys.append("time_unit: ").append(unit.symbol()).append('\n'));
    tables
        .rowRateHz()
        .ifPresent(hz -> keys.append("row_rate: ").append(YamlSection.plain(hz)).append('\n'));
    return keys.isEmpty() ? "" : "# How the tables' time is read.\n" + keys + "\n";
  }

  private static String line(RobotConfig.Entry channel) {
    Map<String, Object> keys = new LinkedHashMap<>();
    channel.source().ifPresent(source -> keys.put("topic", source.topic()));
    channel.source().ifPresent(source -> keys.put("field", source.field()));
    channel.source().flatMap(Channel.Source::frame).ifPresent(frame -> keys.put("frame", frame));
    channel.column().ifPresent(column -> keys.put("column", column));
    if (channel.inputOnly()) {
      keys.put("input_only", true);
    }
    channel.whenSilent().ifPresent(silence -> keys.put("when_silent", silence.value()));
    return dump(keys, DumperOptions.FlowStyle.FLOW);
  }

  private static String dump(Map<String, ?> keys, DumperOptions.FlowStyle style) {
    DumperOptions oneLine = new DumperOptions();
    oneLine.setDefaultFlowStyle(style);
    oneLine.setSplitLines(false);
    oneLine.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
    return new Yaml(oneLine).dump(keys);
  }

  /** A line break in a user's name must not end the comment. */
  private static String comment(String text) {
    return "# " + text.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " ") + "\n";
  }
}
