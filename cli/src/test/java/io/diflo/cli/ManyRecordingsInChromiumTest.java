package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static io.diflo.cli.PendulumLogs.ANGLE;
import static io.diflo.cli.PendulumLogs.GROSS;
import static io.diflo.cli.PendulumLogs.HEALTHY;
import static io.diflo.cli.PendulumLogs.between;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The report on seventy recordings with long paths, of which 20, 42 and 60 stop, and a bad one. */
class ManyRecordingsInChromiumTest {
  @RegisterExtension static final Chromium BROWSER = new Chromium();

  private static final String PREFIX = "rosbag2_2031_03_14_warehouse_north_aisle_robot_0007_run";

  private static Path logs;
  private static Path page;

  @BeforeAll
  static void replay(@TempDir Path folder) throws IOException {
    logs = Files.createDirectories(folder.resolve("fleet_recordings/".repeat(6)));
    for (int run = 10; run < 80; run++) {
      DoubleUnaryOperator error =
          switch (run) {
            case 20 -> between(4, 6, Double.NaN);
            case 42 -> between(4, 6, GROSS / 10);
            case 60 -> t -> t >= 20 && t % 100 >= 20 && t % 100 < 21 ? GROSS : 0;
            default -> HEALTHY;
          };
      PendulumLogs.log(log(run), run == 60 ? 1200 : 8, error);
    }
    PendulumLogs.log(logs.resolve("brief.csv"), 0.2, HEALTHY);
    page = folder.resolve("report.html");
    assertThat(diflo("replay", LenientPendulum.MODEL, logs, "--report", page).status())
        .isEqualTo(2);
  }

  @Test
  void opensOnTheWorstAndNamesTheOneThatCouldNotBeReplayed() {
    BROWSER.open(page);
    assertThat(BROWSER.text("#headline"))
        .isEqualTo("Stopped in 3 of 70 recordings; 1 recording could not be replayed");
    assertThat(BROWSER.text("#failure-rows")).contains("brief.csv is too short");
    assertThat(BROWSER.text("#recording-name")).endsWith("run60.csv");
    assertThat(order()).startsWith(60, 42, 20);
    assertThat(BROWSER.find("#recording-columns th:last-child").isDisplayed()).isTrue();
  }

  @Test
  void sortsByAnyColumnEitherWay() {
    BROWSER.open(page);
    assertThat(sortedBy(1)).hasSize(70).isSorted();
    assertThat(sortedBy(1)).startsWith(79, 78);
    assertThat(sortedBy(2)).startsWith(60);
    assertThat(sortedBy(2)).startsWith(20);
    assertThat(sortedBy(3)).startsWith(60, 42);
    assertThat(sortedBy(4).subList(0, 3)).startsWith(60).containsOnly(20, 42, 60);
    assertThat(sortedBy(5).subList(0, 3)).as("empty cells come last").endsWith(60);
    assertThat(sortedBy(6).subList(0, 3)).containsOnly(20, 42, 60);
  }

  @Test
  void theWholeRowIsALink() {
    BROWSER.open(page);
    BROWSER.click("#recording-rows tr:nth-child(3) td:nth-child(3)");
    assertThat(BROWSER.text("#recording-name")).endsWith("run20.csv");
    assertThat(BROWSER.text("#stop-rows")).contains("stale_input");
    assertThat(BROWSER.channel()).isEqualTo(ANGLE);
  }

  @Test
  void chartsTheChannelsOfTheWorstAndTheRiskOfAll() {
    BROWSER.open(page);
    assertThat(BROWSER.number("runs.filter((run) => run.traces.channels.length).length"))
        .isEqualTo(20);
    assertThat(
            BROWSER.number(
                "runs.flatMap((run) => run.traces.channels[0]?.bands ?? []).filter((band) => band.length).length"))
        .as("solves for bands")
        .isBetween(100.0, 500.0);
    BROWSER.click("#recording-rows tr:last-child a");
    assertThat(BROWSER.number("view.risk.data[1].filter(Boolean).length")).isGreaterThan(100);
    assertThat(BROWSER.find("#channel").isDisplayed()).isFalse();
    assertThat(BROWSER.text("#resolution")).contains("replay this one alone");
    BROWSER.click("#why a");
    assertThat(BROWSER.find("#channel").isDisplayed()).isTrue();
  }

  @Test
  void mergedPointsShowTheRiskAboveOneOnlyDuringAStop() {
    BROWSER.open(page);
    assertThat(BROWSER.number("view.run.traces.slotSeconds")).isGreaterThan(0.1);
    List<Double> stops = BROWSER.numbers("view.run.stops.map((stop) => stop.from)");
    assertThat(stops).hasSizeGreaterThan(10);
    // The line crosses 1 between a point at or below it and the next above.
    List<Double> lastBelow =
        BROWSER.numbers(
            "(([time, risk]) => time.filter((_, i) => risk[i] <= 1 && risk[i + 1] > 1))(view.risk.data)");
    assertThat(lastBelow)
        .zipSatisfy(stops, (below, stop) -> assertThat(stop - below).isBetween(0.0, 0.051));
  }

  @Test
  void opensOnThePlaceInItsAddress() {
    String recording = URLEncoder.encode(log(60).toString(), UTF_8);
    BROWSER.open(page, "#recording=" + recording + "&at=500&channel=rate");
    assertThat(BROWSER.range().get(0)).isBetween(470.0, 500.0);
    assertThat(BROWSER.range().get(1)).isBetween(500.0, 530.0);
    assertThat(BROWSER.channel()).isEqualTo("rate");
  }

  @ParameterizedTest
  @ValueSource(ints = {900, 420})
  void longPathsKeepTheLayoutOfANarrowWindow(int widthPixels) {
    BROWSER.open(page);
    BROWSER.emulate(widthPixels, "screen");
    assertThat(BROWSER.number("document.documentElement.scrollWidth"))
        .isLessThanOrEqualTo(widthPixels);
    for (String path : List.of("#recording-rows td", "#recording-name", "#excerpt-rows .wide")) {
      assertThat(BROWSER.find(path).getRect().getWidth()).as(path).isGreaterThan(130);
    }
    assertThat(BROWSER.find("#recording-rows tr").getRect().getHeight()).isLessThan(100);
  }

  private static Path log(int run) {
    return logs.resolve(PREFIX + run + ".csv");
  }

  private static List<Integer> sortedBy(int column) {
    BROWSER.click("#recording-columns th:nth-child(" + column + ") button");
    return order();
  }

  private static List<Integer> order() {
    return BROWSER.texts("#recording-rows a").stream()
        .map(name -> Integer.valueOf(name.replace(PREFIX, "").replace(".csv", "")))
        .toList();
  }
}
