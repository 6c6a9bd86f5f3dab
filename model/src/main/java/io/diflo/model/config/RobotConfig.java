package io.diflo.model.config;

import io.diflo.model.signal.Channel;
import io.diflo.model.signal.Silence;
import io.diflo.msgs.recording.table.TableOptions;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What a user asks for in {@code robot.yaml}. What is left open is measured from the recordings.
 */
public record RobotConfig(
    OptionalDouble rateHz,
    OptionalDouble historySeconds,
    OptionalDouble horizonSeconds,
    OptionalDouble falseStopsPerHour,
    List<Entry> channels,
    TableOptions tables) {

  /** Whitening a condition takes time cubic in this number. */
  public static final int MAX_CHANNELS = 128;

  public RobotConfig {
    channels = List.copyOf(channels);
  }

  /** For recordings that need no options to be read. */
  public RobotConfig(
      OptionalDouble rateHz,
      OptionalDouble historySeconds,
      OptionalDouble horizonSeconds,
      OptionalDouble falseStopsPerHour,
      List<Entry> channels) {
    this(rateHz, historySeconds, horizonSeconds, falseStopsPerHour, channels, TableOptions.NONE);
  }

  /** What kind of number a channel is. */
  public enum Kind {
    /** Taken as it comes. */
    VALUE,
    /** An angle that wraps around, watched as its sine and cosine. */
    RADIANS,
    DEGREES,
    /** Watched as its change per second. */
    RATE,
    /** One of a few values that have no order, as numbers or as text. */
    MODE
  }

  /**
   * One channel as it was asked for.
   *
   * @param where where it was written, such as {@code robot.yaml:12}, for messages
   * @param typeName the topic's message type, which only CSV files cannot tell
   * @param stamps whether to use the topic's stamps
   * @param kind left out, it is inferred from the name and the values
   * @param whenSilent what the silence of a command or a mode means
   */
  public record Entry(
      String where,
      String name,
      Optional<Channel.Source> source,
      Optional<String> column,
      Optional<String> typeName,
      Optional<Boolean> stamps,
      Optional<Kind> kind,
      boolean inputOnly,
      OptionalDouble timeoutSeconds,
      Optional<Silence> whenSilent) {

    /** The {@code where} of a channel that diflo chose. */
    static final String PROPOSED = "init";

    static Entry of(String where, Optional<Channel.Source> source, Optional<String> column) {
      return new Entry(
          where,
          defaultName(source, column),
          source,
          column,
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          false,
          OptionalDouble.empty(),
          Optional.empty());
    }

    /** The same, as a command that is zero while it is silent. */
    Entry asRestingCommand() {
      return new Entry(
          where,
          name,
          source,
          column,
          typeName,
          stamps,
          kind,
          true,
          timeoutSeconds,
          Optional.of(Silence.meaning(0)));
    }

    static String defaultName(Optional<Channel.Source> source, Optional<String> column) {
      return column.orElseGet(() -> source.map(Entry::defaultName).orElseThrow());
    }

    private static String defaultName(Channel.Source source) {
      return source.topic() + "/" + source.field() + source.frame().map("@"::concat).orElse("");
    }
  }
}
