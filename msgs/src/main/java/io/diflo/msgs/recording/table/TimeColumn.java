package io.diflo.msgs.recording.table;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The column that holds a table's times, and the rules that find it.
 *
 * @param statedUnit the unit, where the header gives one
 * @param fraction the column of nano- or microseconds that goes with one of whole seconds
 */
record TimeColumn(
    int index, String name, Optional<TimeScale> statedUnit, Optional<Fraction> fraction) {
  record Fraction(int index, TimeScale unit) {}

  private static final List<Pattern> CERTAIN_NAMES =
      withUnit(
          "time",
          "time[ _]?stamp",
          "stamp",
          "date[ _/]?time",
          "(?:elapsed|sim|ros|unix|epoch)[ _]?time|time[ _]?elapsed|elapsed");

  /** A "T" may be a temperature, and a "date" just the day. */
  private static final List<Pattern> DOUBTFUL_NAMES = withUnit("ts", "t", "date");

  private static final Pattern TIME_WORD =
      Pattern.compile(
          "(?i:time|stamp|clock|epoch|elapsed|^(?:seconds|secs?|millis|micros)$)|(?<!\\p{L})ts?(?!\\p{L})");
  private static final Pattern LAST_WORD = Pattern.compile("(?<![\\p{L}/])(\\p{L}++)[)\\]]?$");
  private static final Pattern WHOLE_SECONDS = Pattern.compile("(?i)(.*?)sec(?:ond)?s?");

  /**
   * The first column of {@code rostopic echo -p} and of PlotJuggler. The name tells the unit, which
   * the values cannot: half an hour of simulated nanoseconds looks like this year in milliseconds.
   */
  private static final Map<String, TimeScale> EXPORTED =
      Map.of("%time", TimeScale.NANOSECONDS, "__time", TimeScale.SECONDS);

  private static final double MAX_SHARE_FALLING = 0.1;
  private static final int MIN_EVEN_STEPS = 8;
  private static final double MIN_SHARE_EVEN = 0.8;
  private static final double STEP_TOLERANCE = 0.2;

  /** The column that the user named, or else the one whose name says best that it is the time. */
  static Optional<TimeColumn> byName(List<String> names, TableOptions options) {
    if (options.timeColumn().isEmpty()) {
      return certain(names).or(() -> matching(DOUBTFUL_NAMES, names).findFirst());
    }
    String wanted = options.timeColumn().get();
    return all(names)
        .filter(c -> c.name.equals(wanted) || CsvText.uncommented(c.name).equals(wanted))
        .findFirst();
  }

  /** As {@link #byName}, with the first rows to decide where no name is certain. */
  static Optional<TimeColumn> find(
      List<String> names, List<List<String>> rows, TableOptions options) {
    if (options.timeColumn().isPresent()) {
      return byName(names, options);
    }
    return certain(names)
        .or(() -> matching(DOUBTFUL_NAMES, names).filter(c -> c.rises(rows)).findFirst())
        .or(() -> all(names).filter(c -> c.looksLikeTime(rows)).findFirst())
        .or(() -> all(names).limit(1).filter(c -> c.risesEvenly(rows)).findFirst())
        .or(() -> byName(names, options));
  }

  TimeColumn in(TimeScale unit) {
    return new TimeColumn(index, name, Optional.of(unit), fraction);
  }

  boolean includes(int column) {
    return column == index || column == fraction.map(Fraction::index).orElse(index);
  }

  /** Empty if the row is too short to have one. */
  String cellIn(List<String> row) {
    return index < row.size() ? row.get(index) : "";
  }

  Optional<Timestamp> timeIn(List<String> row) {
    Optional<Timestamp> time = Timestamp.parse(cellIn(row));
    if (fraction.isEmpty() || time.isEmpty() || fraction.get().index >= row.size()) {
      return time;
    }
    return Timestamp.parse(row.get(fraction.get().index))
        .map(part -> fraction.get().unit.toSeconds(part.count()))
        .map(seconds -> Timestamp.ofSeconds(time.get().count().add(seconds)));
  }

  private static Optional<TimeColumn> certain(List<String> names) {
    TimeScale exported = EXPORTED.get(names.get(0));
    if (exported != null
        && names.stream().anyMatch(name -> name.matches("field\\b.*|field\\d+|/.*"))) {
      return Optional.of(at(0, names).in(exported));
    }
    return matching(CERTAIN_NAMES, names).findFirst();
  }

  /** Best first. A name may end in a unit, but in no other word. */
  private static Stream<TimeColumn> matching(List<Pattern> patterns, List<String> names) {
    return patterns.stream()
        .flatMap(
            pattern ->
                IntStream.range(0, names.size())
                    .mapToObj(i -> match(pattern, i, names))
                    .flatMap(Optional::stream));
  }

  private static Optional<TimeColumn> match(Pattern pattern, int index, List<String> names) {
    Matcher parts = pattern.matcher(names.get(index));
    if (!parts.matches()) {
      return Optional.empty();
    }
    TimeColumn column = at(index, names);
    String unit = parts.group("unit");
    boolean plural = parts.group("gap").isEmpty() && unit.equalsIgnoreCase("s");
    return unit.isEmpty() || plural || unit.equalsIgnoreCase("utc")
        ? Optional.of(column)
        : TimeScale.named(unit).map(column::in);
  }

  private static Stream<TimeColumn> all(List<String> names) {
    return IntStream.range(0, names.size()).mapToObj(index -> at(index, names));
  }

  private static TimeColumn at(int index, List<String> names) {
    String name = names.get(index);
    Matcher lastWord = LAST_WORD.matcher(name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", " "));
    return new TimeColumn(
        index,
        name,
        lastWord.find() ? TimeScale.named(lastWord.group(1)) : Optional.empty(),
        fractionBeside(name, names));
  }

  /** {@code stamp.nanosec} for {@code stamp.sec}, and {@code tv_usec} for {@code tv_sec}. */
  private static Optional<Fraction> fractionBeside(String name, List<String> names) {
    Matcher seconds = WHOLE_SECONDS.matcher(CsvText.uncommented(name).toLowerCase(Locale.ROOT));
    if (!seconds.matches()) {
      return Optional.empty();
    }
    var part =
        Pattern.compile(
            "(?i)" + Pattern.quote(seconds.group(1)) + "(?:(?<nano>n|nano)|u|micro)sec(?:ond)?s?");
    for (int i = 0; i < names.size(); i++) {
      Matcher unit = part.matcher(names.get(i));
      if (unit.matches()) {
        boolean nano = unit.group("nano") != null;
        return Optional.of(new Fraction(i, nano ? TimeScale.NANOSECONDS : TimeScale.MICROSECONDS));
      }
    }
    return Optional.empty();
  }

  /** It rises, and has a unit of time, a word for time in its name, or dates in its cells. */
  private boolean looksLikeTime(List<List<String>> rows) {
    Optional<Timestamp> first = timeIn(rows.get(0));
    if (first.isEmpty() || !rises(rows)) {
      return false;
    }
    return fraction.isPresent()
        || (statedUnit.isPresent() && risesEvenly(rows))
        || TIME_WORD.matcher(name).find()
        || first.get().hasUnit()
        || TimeSample.epochUnit(first.get().count()).isPresent();
  }

  private boolean rises(List<List<String>> rows) {
    double[] steps = sortedSteps(rows);
    return steps.length > 0 && steps[(int) (MAX_SHARE_FALLING * steps.length)] > 0;
  }

  private boolean risesEvenly(List<List<String>> rows) {
    double[] steps = sortedSteps(rows);
    if (steps.length < MIN_EVEN_STEPS) {
      return false;
    }
    double median = steps[steps.length / 2];
    long even =
        Arrays.stream(steps).filter(s -> Math.abs(s - median) < STEP_TOLERANCE * median).count();
    return even >= MIN_SHARE_EVEN * steps.length;
  }

  /** Less the steps of zero. */
  private double[] sortedSteps(List<List<String>> rows) {
    List<Timestamp> times = rows.stream().flatMap(row -> timeIn(row).stream()).toList();
    return IntStream.range(1, times.size())
        .mapToObj(i -> times.get(i).stepFrom(times.get(i - 1)))
        .mapToDouble(BigDecimal::doubleValue)
        .filter(step -> step != 0)
        .sorted()
        .toArray();
  }

  private static List<Pattern> withUnit(String... names) {
    String unit = "(?<gap>[\\s_/(\\[]*+)(?:in )?(?<unit>\\p{L}*+)[)\\]]?";
    return Stream.of(names)
        .map(name -> Pattern.compile("(?i)[%#_\\s]*+(?:" + name + ")" + unit))
        .toList();
  }
}
