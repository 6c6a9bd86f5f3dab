package io.diflo.cli;

import io.diflo.bench.Result;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "bench",
    description = "Measures diflo on this machine.",
    footer = "%nExample:%n  diflo bench speed",
    subcommands = {
      SpiralCommand.class,
      WeatherCommand.class,
      DigitsCommand.class,
      RobotsCommand.class,
      SpeedCommand.class
    })
final class BenchCommand {
  /** The JSON of the benchmarks of robots and speed. */
  record Results(String machine, List<Result> results) {}
}
