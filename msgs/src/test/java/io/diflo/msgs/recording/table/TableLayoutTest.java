package io.diflo.msgs.recording.table;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.RecordingSummary;
import io.diflo.msgs.recording.Rows;
import io.diflo.msgs.schema.InstalledTypes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables as loggers write them. Each has 150 rows at 50 Hz, unless it says otherwise. */
class TableLayoutTest {
  private static final int ROWS = 150;
  private static final long PERIOD_NANOS = 20_000_000;
  private static final TableOptions AT_50_HZ =
      new TableOptions(Optional.empty(), Optional.empty(), OptionalDouble.of(50));

  @TempDir Path folder;

  private static String text(String header, IntFunction<String> row) {
    return header.replace("\\n", "\n")
        + IntStream.range(0, ROWS).mapToObj(row).collect(joining("\n", "", "\n"));
  }

  private Path table(String name, String header, IntFunction<String> row) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text(header, row));
  }

  private Path table(String header, IntFunction<String> row) throws IOException {
    return table("log.csv", header, row);
  }

  private static List<Recording> find(Object spec, TableOptions options) {
    return Recording.find(spec.toString(), InstalledTypes.NONE, options);
  }

  private static List<Long> stamps(Recording recording) {
    List<Long> stamps = new ArrayList<>();
    recording.read(Set.of(Rows.TOPIC), row -> stamps.add(row.message().stampNanos().orElseThrow()));
    return stamps;
  }

  private static void assertAt50Hz(List<Recording> found, String... columns) {
    assertThat(found).hasSize(1);
    assertThat(RecordingSummary.of(found.get(0)).columns()).containsExactly(columns);
    List<Long> stamps = stamps(found.get(0));
    assertThat(stamps)
        .isEqualTo(
            IntStream.range(0, ROWS).mapToObj(i -> stamps.get(0) + i * PERIOD_NANOS).toList());
  }

  private static void assertAt50Hz(Path file, String... columns) {
    assertAt50Hz(find(file, TableOptions.NONE), columns);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "timestamp a b\n",
        "  time (s)   a   b\n------ --- ---\n",
        "\"time\" \"a\" \"b\"\n",
        "# The time is in seconds\n# time a b\n",
        "Log time\nRun 3\n% t a b\n",
        "# time, a, b\n",
        "# robot run three\n# Zeit a b\n"
      })
  void readsRowsSeparatedBySpaces(String header) throws IOException {
    assertAt50Hz(table(header, i -> "  " + i / 50.0 + "   -1.5 " + i % 7 + " "), "a", "b");
  }

  @Test
  void numbersTheColumnsOfATableWithoutAHeader() throws IOException {
    Path file = table("", i -> (1_700_000_000_000L + 20 * i) + ",0.5," + i % 7);
    assertAt50Hz(file, "column_2", "column_3");
  }

  @Test
  void givesARepeatedNameASuffix() throws IOException {
    assertAt50Hz(table("time,q,q_2,q\n", i -> i / 50.0 + ",1,2,3"), "q", "q_2", "q_3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "windows-1252", "UTF-16", "x-UTF-16LE-BOM"})
  void readsTheEncodingsThatExcelSaves(String encoding) throws IOException {
    String text = text("Time (s)\trate (°/s)\taccel (m/s²)\n", i -> i / 50.0 + "\t1\t2");
    Path file = Files.writeString(folder.resolve("log.txt"), text, Charset.forName(encoding));
    assertAt50Hz(file, "rate (°/s)", "accel (m/s²)");
    assertAt50Hz(folder, "rate (°/s)", "accel (m/s²)");
  }

  @ParameterizedTest
  @CsvSource({"header.stamp.sec, header.stamp.nanosec", "secs, nsecs", "time_sec, time_nsec"})
  void addsNanosecondsToSeconds(String seconds, String nanos) throws IOException {
    String header = "x," + seconds + "," + nanos + "\n";
    assertAt50Hz(table(header, i -> "1," + (90 + i / 50) + "," + i % 50 * PERIOD_NANOS), "x");
  }

  @Test
  void addsMicrosecondsToSecondsAsInATimeval() throws IOException {
    assertAt50Hz(
        table("x,tv_sec,tv_usec\n", i -> "1," + (90 + i / 50) + "," + i % 50 * 20_000), "x");
  }

  @Test
  void takesNoTemperatureForTheTime() throws IOException {
    assertAt50Hz(table("T,Laufzeit [ms]\n", i -> (30 + i % 2) + "," + 20 * i), "T");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,b\n", "Rate,50\na,b\nm,m\n", "# a,b\n"})
  void timesRowsByAGivenRate(String header) throws IOException {
    Path file = table(header, i -> Math.sin(i) + "," + Math.cos(i));
    assertAt50Hz(find(file, AT_50_HZ), "a", "b");
    assertThatThrownBy(() -> Recording.open(file))
        .hasMessageContainingAll("--time-column", "--rate");
  }

  @Test
  void takesTheNumbersThatPandasWritesForAHeader() throws IOException {
    assertAt50Hz(find(table(",0,1\n", i -> i + ",0.5,1.5"), AT_50_HZ), "0", "1");
  }

  @Test
  void takesTheTimeColumnAndUnitThatAreGiven() throws IOException {
    Path file = table("time,tick,x\n", i -> i + "," + 20 * i + ",1");
    Optional<TimeScale> millis = Optional.of(TimeScale.MILLISECONDS);
    var options = new TableOptions(Optional.of("tick"), millis, OptionalDouble.empty());
    var misspelt = new TableOptions(Optional.of("tikc"), millis, OptionalDouble.empty());
    assertAt50Hz(find(file, options), "time", "x");
    assertThatThrownBy(() -> find(file, misspelt)).hasMessageEndingWith("did you mean tick?");
  }

  @ParameterizedTest
  @ValueSource(longs = {1L << 32, 1L << 31})
  void countsOnPastAWrapOf32Bits(long top) throws IOException {
    IntFunction<Long> micros = i -> top - 1_000_000 + 20_000L * i - (i >= 50 ? 1L << 32 : 0);
    assertAt50Hz(table("time_us,x\n", i -> micros.apply(i) + ",1"), "x");
  }

  @ParameterizedTest
  @CsvSource({
    "'', ''",
    "'01/02/2024 ', '01/03/2024 '",
    "'01/02/2024 ', '02/02/2024 '",
    "'12/01/2024 ', '13/01/2024 '"
  })
  void countsOnPastMidnightWhicheverOfDayAndMonthComesFirst(String day, String next)
      throws IOException {
    IntFunction<String> time = i -> i < 50 ? day + "23:59:59" : next + "00:00:0" + (i / 50 - 1);
    assertAt50Hz(
        table("time,x\n", i -> time.apply(i) + String.format(Locale.ROOT, ".%02d,1", i % 50 * 2)),
        "x");
  }

  @Test
  void spreadsRowsOverTheWholeSecondsThatTheyShare() throws IOException {
    Path file = table("time,x\n", i -> (1_700_000_000 + (i + 30) / 50) + ",1");
    assertAt50Hz(file, "x");
    assertThat(Recording.open(file).startNanos()).isEqualTo(1_700_000_000_600_000_000L);
  }

  @ParameterizedTest
  @ValueSource(ints = {25, 75})
  void splitsATableIntoRunsWhereTimeRestarts(int length) throws IOException {
    Path file =
        table("time,note,row\n", i -> i % length / 50.0 + ",\"two\r\nlines\n\"," + i + "\n");
    List<Recording> runs = find(file, TableOptions.NONE);
    List<Double> second = new ArrayList<>();
    Recording named = find(file + "#2@0.1:", TableOptions.NONE).get(0);
    named.read(Set.of(Rows.TOPIC), row -> second.add(row.message().number("value[row]")));

    assertThat(runs).hasSize(ROWS / length).allMatch(run -> stamps(run).size() == length);
    assertThat(runs).extracting(Recording::sha256).doesNotHaveDuplicates();
    assertThat(runs.get(1).between(0.1, 9).name()).isEqualTo(file + "#2@0.100:9.000");
    assertThat(second).hasSize(length - 5).startsWith(length + 5.0).endsWith(2.0 * length - 1);
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, 0, false", "UTF-8, 1, true", "UTF-8, 2, false", "UTF-16, 1, false"})
  void findsEachRunWhateverTheEncodingAndTheLineEnds(String charset, int ending, boolean zipped)
      throws IOException {
    String end = List.of("\n", "\r\n", "\r").get(ending);
    var text = new StringBuilder("time,température,row" + end);
    for (int row = 0; row < 60; row++) {
      text.append(row % 20 / 50.0 + ",1," + row + end + (row % 7 == 0 ? end : ""));
    }
    Path file = folder.resolve(zipped ? "runs.csv.gz" : "runs.csv");
    try (OutputStream plain = Files.newOutputStream(file);
        OutputStream out = zipped ? new GZIPOutputStream(plain) : plain) {
      out.write(text.toString().getBytes(charset));
    }
    List<Double> rows = new ArrayList<>();

    for (Recording run : find(file, TableOptions.NONE)) {
      run.read(Set.of(Rows.TOPIC), row -> rows.add(row.message().number("value[row]")));
    }

    assertThat(rows).isEqualTo(IntStream.range(0, 60).asDoubleStream().boxed().toList());
  }

  @Test
  void knowsANumberAsItsGrammarDoes() {
    var grammar = Pattern.compile("[-+−]?(\\d+([.,]\\d*)?|[.,]\\d+)([eE][-+]?\\d{1,3})?");
    String alphabet = "-+−.,eE0119f ";
    var random = new SplittableRandom(1);
    for (int i = 0; i < 100_000; i++) {
      var cell = new StringBuilder();
      random.ints(i % 8, 0, alphabet.length()).forEach(at -> cell.append(alphabet.charAt(at)));

      assertThat(Cells.isNumber(cell.toString()))
          .as("'%s'", cell)
          .isEqualTo(grammar.matcher(cell).matches());
    }
  }

  @Test
  void refusesRowsInNoOrder() throws IOException {
    Path file = table("time_s,x\n", i -> i * 37 % ROWS + ",1");
    assertThatThrownBy(() -> Recording.open(file)).hasMessageContaining("sort the rows by time");
  }

  @Test
  void readsAFolderWithATableForEachTopicAsOneRecording() throws IOException {
    for (String log : List.of("a/log_7_", "b/log_12_")) {
      table(log + "gyro_0.csv", "timestamp,timestamp_sample,x\n", i -> 20_000 * i + ",0,1");
      table(log + "motors_0.csv", "timestamp,timestamp_sample,pwm\n", i -> 20_000 * i + 7 + ",0,2");
    }
    var micros =
        new TableOptions(
            Optional.empty(), Optional.of(TimeScale.MICROSECONDS), OptionalDouble.empty());

    assertThat(find(folder, micros))
        .hasSize(2)
        .allSatisfy(
            log -> {
              assertThat(RecordingSummary.of(log).columns()).contains("gyro_0/x", "motors_0/pwm");
              assertThat(stamps(log)).hasSize(2 * ROWS).isSorted();
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"x,y|x,y", "x,y|x", "x|x|z", "x|y|x|y"})
  void keepsRunsApartThoughTheirColumnsDiffer(String headers) throws IOException {
    List<String> each = List.of(headers.split("\\|", -1));
    for (int run = 0; run < each.size(); run++) {
      String cells = each.get(run).replaceAll("\\w", "1");
      table(
          (char) ('a' + run) + ".csv", "time," + each.get(run) + "\n", i -> i / 50.0 + "," + cells);
    }
    assertThat(find(folder, TableOptions.NONE)).hasSize(each.size());
  }
}
