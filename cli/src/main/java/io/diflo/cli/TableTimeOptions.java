package io.diflo.cli;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.table.TableOptions;
import io.diflo.msgs.recording.table.TimeScale;
import java.util.Optional;
import java.util.OptionalDouble;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** How to read the time in a table that does not say. */
final class TableTimeOptions {
  private static final String ROW_RATE = "--row-rate";

  @Option(names = "--time-column", paramLabel = "NAME", description = "A table's time column.")
  private Optional<String> column = Optional.empty();

  @Option(names = "--time-unit", paramLabel = "UNIT", description = "Its unit: s, ms, us, ns or d.")
  private Optional<String> unit = Optional.empty();

  @Option(
      names = ROW_RATE,
      paramLabel = "HZ",
      description = "Rows a second, in place of a table's time column.")
  private Optional<Double> rateHz = Optional.empty();

  /** The rate is also {@code --rate}, unless the command has its own, as {@code play} does. */
  void addTo(CommandLine command) {
    command.addMixin("tableTime", this);
    CommandSpec spec = command.getCommandSpec();
    if (spec.findOption("--rate") == null) {
      OptionSpec rate = spec.findOption(ROW_RATE);
      spec.remove(rate);
      spec.addOption(rate.toBuilder().names("--rate", ROW_RATE).build());
    }
  }

  TableOptions get() {
    return new TableOptions(
        column,
        unit.map(TableTimeOptions::scale),
        rateHz.map(OptionalDouble::of).orElse(OptionalDouble.empty()));
  }

  private static TimeScale scale(String word) {
    return TimeScale.parse(word)
        .orElseThrow(
            () -> new BadInputException("--time-unit is s, ms, us, ns or d, not '" + word + "'"));
  }
}
