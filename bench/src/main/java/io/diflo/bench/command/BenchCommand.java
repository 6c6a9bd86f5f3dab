package io.diflo.bench.command;

import io.diflo.paper.digits.DigitsCommand;
import io.diflo.paper.spiral.SpiralCommand;
import io.diflo.paper.weather.WeatherCommand;
import picocli.CommandLine.Command;

/** {@code diflo bench}, which only groups the benchmarks' commands. */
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
public final class BenchCommand {}
