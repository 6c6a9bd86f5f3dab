package io.diflo.msgs.recording.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.RecordingSummary;
import io.diflo.msgs.recording.Rows;
import io.diflo.msgs.recording.Warnings;
import io.diflo.msgs.schema.InstalledTypes;
import io.diflo.msgs.schema.Message;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFileTest {
  @TempDir Path folder;

  private Path table(String text) throws IOException {
    return Files.writeString(folder.resolve("log.csv"), text);
  }

  private static List<Message> rows(Path file) {
    List<Message> rows = new ArrayList<>();
    Recording.open(file).read(Set.of(Rows.TOPIC), row -> rows.add(row.message()));
    return rows;
  }

  private static List<String> described(Path file) {
    return rows(file).stream()
        .map(
            row ->
                row.stampNanos().orElseThrow()
                    + " "
                    + row.texts("name")
                    + Arrays.toString(row.numbers("value")))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "time,x,y\n0,1.5,-2\n0.5,,3\n",
        "\ufeffTime,x,y\r\n0,1.5,-2\r\n0.5,,3",
        "time,x,y\r\n0,1.5,-2\n0.5,,3\r\n",
        "time,x,y\n0,1.5,-2\r\n\n\r0.5,,3\n",
        "time,x,y\r0,1.5,-2\r0.5,,3\r",
        "Run 3, morning\nDate,today\n\nt,x,y\n\n0,1.5,-2\n,,\n# Paused.\n0.5,,3\n\n",
        "time;x;y\n0;1,5;-2\n0,5;;3\n",
        "x\t%time\ty\n1.5\t0\t-2\n\t0.5\t3\n",
        "\"time\", \"x\" , y ,\n\"0\", 1.5e0 ,\"-2\",\n.5, ,+3,\n",
        ",Time (ms),x,note,y\n0,0,1.5,\"two,\nlines\",-2\n1,500,,nan,3\n",
        "# time,x,y\nms,m,m\n0,1.5,-2\n500,,3\n",
        "time,x,y\n-,-,-\n0,1.5,-2\n0.5,,3\n",
        "time,x,y\n--------\n0,1.5,-2\ntime,x,y\n--------\n0.5,,3\n",
        "\ufeff#time,x,y\n0,1.5,-2\n\ufeff#time,x,y\n0.5,,3\n",
        "Date,today\nt_odom [ms],x,y\n0,1.5,-2\n500,,3\n"
      })
  void readsTheSameRowsHoweverTheyWereSaved(String text) throws IOException {
    assertThat(described(table(text))).containsExactly("0 [x, y][1.5, -2.0]", "500000000 [y][3.0]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/odom/covariance/[0;1]", "/odom/covariance/[0,1]"})
  void readsPlotJugglersExport(String cell) throws IOException {
    Path file = table("__time,/imu/x," + cell + ",\n3.000,1.5,,\n5.000,,2.0,\n5.000,,,\n");

    assertThat(described(file))
        .containsExactly(
            "3000000000 [/imu/x][1.5]",
            "5000000000 [/odom/covariance/[0;1]][2.0]",
            "5000000000 [][]");
  }

  @Test
  void readsRostopicsExportInNanosecondsUnderSimulatedTime() throws IOException {
    Path file =
        table(
            """
            %time,field.header.frame_id,field.name0,field.position0
            1579700000000,,elbow,0.5
            1579700020000,,elbow,-1e-05
            """);

    assertThat(described(file))
        .containsExactly(
            "1579700000000 [field.position0][0.5]", "1579700020000 [field.position0][-1.0E-5]");
  }

  @Test
  void keepsTheStampOfARowThatWasWrittenALittleLate() throws IOException {
    Path file = table("time,x\n0,1\n0.2,2\n0.1,3\n0.3,4\n");
    List<Long> received = new ArrayList<>();
    Recording.open(file).read(Set.of(Rows.TOPIC), row -> received.add(row.receivedNanos()));

    assertThat(described(file)).element(2).isEqualTo("100000000 [x][3.0]");
    assertThat(received).hasSize(4).isSorted();
  }

  @Test
  void readsAGzippedTableAndRefusesACutOne() throws IOException {
    Path file = folder.resolve("log.csv.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write("time,x\n0,1\n".getBytes(UTF_8));
    }
    assertThat(described(file)).containsExactly("0 [x][1.0]");

    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 20));
    assertThatThrownBy(() -> rows(file)).hasMessageContaining("ends too early");
  }

  @ParameterizedTest
  @CsvSource({
    "time, 1700000000.123456789, 1700000001.2, 1700000000123456789",
    "%time, 1700000000123456789, 1700000000223456789, 1700000000123456789",
    "timestamp, 1700000000123, 1700000000133, 1700000000123000000",
    "__time, 1700000000123456, 1700000000133456, 1700000000123456000",
    "TimeUS, 10, 20, 10000",
    "'#timestamp [ns]', 10, 20, 10",
    "time_ns, 0.5, 0.6, 500000000",
    "time_s, 10, 20, 10000000000",
    "stamp, 2023-11-14 22:13:20.5, 2023-11-14 22:13:21, 1700000000500000000",
    "datetime, 2023-11-14T23:13:20+01:00, 2023-11-14T22:13:21Z, 1700000000000000000",
    "time, 0:01:00.25, 0:01:01, 60250000000",
    "time, 01:00.2, 01:00.3, 60200000000",
    "time, 0 days 00:01:00.25, 0 days 00:01:01, 60250000000",
    "Time, 0.02 sec, 0.04 sec, 20000000",
    "time, 11/14/2023 10:13:20.5 PM, 11/14/2023 10:13:21 PM, 1700000000500000000",
    "time, 14/11/2023 22:13:20, 14/11/2023 22:13:21, 1700000000000000000",
    "time, 14.11.2023 22:13:20, 14.11.2023 22:13:21, 1700000000000000000",
    "Zeitpunkt, 14-Nov-2023 22:13:20.000, 14-Nov-2023 22:13:20.020, 1700000000000000000",
    "time, 14 Nov 2023 22:13:20, 14 Nov 2023 22:13:21, 1700000000000000000",
    "millis, 5000, 5013, 5000000000",
    "t_odom, 1700000000.5, 1700000000.6, 1700000000500000000"
  })
  void readsTimesExactly(String column, String first, String second, long nanos)
      throws IOException {
    Path file = table("%s,T\n%s,2\n%s,1\n".formatted(column, first, second));

    assertThat(Recording.open(file).startNanos()).isEqualTo(nanos);
    assertThat(rows(file).get(0).stampNanos()).hasValue(nanos);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          time,x|0,1|10,1|20,1 => :2: column time starts at 0 and moves in steps of 10
          timestamp,x|1200000000,1|1200004000,1 => give --time-unit
          time,x|45365.39583,1|45365.39584,1 => spreadsheet's count of days
          time_s,x|1700000000123,1 => past 2038
          time,x||0.2,1|0.1,1 => :4: time goes back by 0.1 s
          time,x|0,1|0.5,1|1,1|1.5,1|0,1 => :6: time goes back by 1.5 s
          time,x|13/13/2024 10:00:00,1 => :2: '13/13/2024 10:00:00' in column time is not a time
          time,x|10:11,1|10:12,1 => :2: '10:11' in column time is not a time
          time,x|0,1|Total,1 => :3: 'Total'
          a,b|0,1,5|0,2,5 => has no time column
          time,x|0,1,5|0.1,2,5 => :2: 3 cells under 2 column names
          time,x,y|0,1|0.1,1,2 => :2: 2 cells under 3 column names
          time_s,x|0,"1,234" => :2: the comma in '1,234' may mark decimals or thousands
          time;x|0,5;1.234 => use one decimal mark
          time,x|0,"1,234.5" => thousands separators
          time,x,note|0,1,"oops|0.1,2,a|0.2,3,b => :2: a quote is left open
          time,x => no whole row
          x,y|1,2 => has no time column
          """)
  void refusesWhatItCouldMisread(String lines, String reason) throws IOException {
    Path file = table(lines.replace('|', '\n'));

    assertThatThrownBy(() -> Recording.open(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("log.csv", reason);
  }

  @Test
  void readsTextAmongNumbersAsNanAndWarnsOnce() throws IOException {
    Path file = table("time,x\n0,1\n0.1,1f\n0.2,ERR\n0.3,-inf\n");
    List<Message> rows = new ArrayList<>();

    assertThat(Warnings.during(() -> rows.addAll(rows(file))))
        .singleElement()
        .asString()
        .contains("log.csv:3: '1f'");
    assertThat(rows.stream().map(row -> row.number("value[x]")).toList())
        .hasToString("[1.0, NaN, NaN, -Infinity]");
  }

  @Test
  void leavesOutALastRowThatWasCutShort() throws IOException {
    Path file = table("time,x,y\n0,125,2\n0.1,12");

    assertThat(Warnings.during(() -> assertThat(rows(file)).hasSize(1)))
        .singleElement()
        .asString()
        .contains("log.csv:3");
  }

  @Test
  void neverTakesANumberedColumnForAPosition() throws IOException {
    assertThat(Rows.field("0").read(rows(table("time,0,x\n0,,7\n0.1,1,7\n")).get(0))).isEmpty();
  }

  @Test
  void summarisesARangeOfRows() throws IOException {
    Path file = table("time,mode,x\n5,a,1\n5.5,b,2\n6,c,3\n6.5,d,4\n");
    RecordingSummary summary =
        RecordingSummary.of(Recording.find(file + "@0.5:1.5", InstalledTypes.NONE).get(0));

    assertThat(summary.columns()).containsExactly("x");
    assertThat(summary.topics().get(0).count()).isEqualTo(2);
  }

  @Test
  void refusesMoreColumnsThanTheLimit() throws IOException {
    Path file = table("time" + ",x".repeat(30_000));

    assertThatThrownBy(() -> Recording.open(file)).hasMessageContaining("more than 20000 columns");
  }
}
