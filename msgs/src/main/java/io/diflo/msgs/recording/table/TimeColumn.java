package io.diflo.msgs.recording.table;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The column that holds a table's times.
 *
 * @param statedUnit the unit, where the header gives one
 */
record TimeColumn(int index, String name, Optional<TimeScale> statedUnit) {
  /** Best first: beside a "time", a "T" is a temperature. */
  private static final List<Pattern> NAMES =
      Stream.of(
              "time",
              "time[ _]?stamp",
              "stamp",
              "date[ _/]?time",
              "(?:elapsed|sim|ros|unix|epoch)[ _]?time|time[ _]?elapsed|elapsed",
              "ts",
              "t",
              "date")
          .map(
              name ->
                  Pattern.compile(
                      "(?i)[%#_\\s]*+(?:"
                          + name
                          + ")(?<gap>[\\s_/(\\[]*+)(?:in )?(?<unit>\\p{L}*+)[)\\]]?"))
          .toList();

  /**
   * The first column of {@code rostopic echo -p} and of PlotJuggler. The name tells the unit, which
   * the values cannot: half an hour of simulated nanoseconds looks like this year in milliseconds.
   */
  private static final Map<String, TimeScale> EXPORTED =
      Map.of("%time", TimeScale.NANOSECONDS, "__time", TimeScale.SECONDS);

  static Optional<TimeColumn> among(List<String> names) {
    TimeScale exported = EXPORTED.get(names.get(0));
    if (exported != null
        && names.stream().anyMatch(name -> name.matches("field\\b.*|field\\d+|/.*"))) {
      return Optional.of(new TimeColumn(0, names.get(0), Optional.of(exported)));
    }
    return NAMES.stream()
        .flatMap(
            pattern ->
                IntStream.range(0, names.size())
                    .mapToObj(i -> match(pattern, i, names.get(i)))
                    .flatMap(Optional::stream))
        .findFirst();
  }

  TimeColumn in(TimeScale unit) {
    return new TimeColumn(index, name, Optional.of(unit));
  }

  private static Optional<TimeColumn> match(Pattern pattern, int index, String name) {
    Matcher parts = pattern.matcher(name);
    if (!parts.matches()) {
      return Optional.empty();
    }
    TimeColumn column = new TimeColumn(index, name, Optional.empty());
    String unit = parts.group("unit");
    boolean plural = parts.group("gap").isEmpty() && unit.equalsIgnoreCase("s");
    return unit.isEmpty() || plural || unit.equalsIgnoreCase("utc")
        ? Optional.of(column)
        : TimeScale.named(unit).map(column::in);
  }
}
