package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static io.diflo.cli.PendulumLogs.ANGLE;
import static io.diflo.cli.PendulumLogs.GROSS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The charts of one recording, with 24 brief gaps and then a real fault. */
class ReportChartsInChromiumTest {
  @RegisterExtension static final Chromium BROWSER = new Chromium();

  private static final double FAULT_SECONDS = 180;

  /** A4 at 96 pixels an inch, less the page's margins. */
  private static final int PAPER_PIXELS = 703;

  private static Path page;

  @BeforeAll
  static void replay(@TempDir Path folder) {
    Path log =
        PendulumLogs.log(
            folder.resolve("run.csv"),
            200,
            t -> t >= FAULT_SECONDS ? GROSS : t >= 5 && t < 125 && t % 5 < 1.5 ? Double.NaN : 0);
    page = folder.resolve("report.html");
    diflo("replay", LenientPendulum.MODEL, log, "--report", page).succeeded();
  }

  @BeforeEach
  void open() {
    BROWSER.open(page);
  }

  @Test
  void leadsWithTheRealFaultAndNamesTheInputStopsBeforeIt() {
    assertThat(BROWSER.text("#headline"))
        .matches("Stopped at 180\\..*outside what the model knows");
    assertThat(BROWSER.text("#why")).contains("Also 24 stale_input stops, the first at");
    assertThat(BROWSER.range().get(0)).isBetween(150.0, FAULT_SECONDS);
  }

  @Test
  void overlaysTheBlamedChannelsWithWhatWasExpectedOfThem() {
    List<String> channels = BROWSER.texts("#comparison h3");
    assertThat(channels).isEqualTo(BROWSER.texts("#why .chip")).contains(ANGLE);
    String plot = "view.comparison.plots[" + channels.indexOf(ANGLE) + "]";
    String output = "#comparison-charts > :nth-child(" + (channels.indexOf(ANGLE) + 1) + ") output";

    BROWSER.mouseAt(plot, FAULT_SECONDS - 1).perform();
    assertThat(shown(output, "seen")).isCloseTo(shown(output, "expected"), within(0.3));

    double stop = BROWSER.number("mainStop(view.run).from");
    BROWSER.mouseAt(plot, stop).perform();
    assertThat(Math.abs(shown(output, "seen") - shown(output, "expected"))).isGreaterThan(10);

    BROWSER.mouseAt("view.comparison.plots[0]", stop).perform();
    assertThat(shown("#comparison output", "expected"))
        .as("the same expectation as in the stop's detail")
        .isCloseTo(shown("#why", "expected"), within(0.1));
  }

  @Test
  void zoomsEveryChartOnADragAndBackOut() {
    BROWSER.click("#zoom-all");
    List<Double> whole = BROWSER.range();
    BROWSER.mouseAt("view.risk", 140).clickAndHold().moveByOffset(100, 0).release().perform();
    assertThat(BROWSER.numbers("view.zoomed.map(({ scales: { x } }) => x.max - x.min)"))
        .hasSize(3)
        .allSatisfy(seconds -> assertThat(seconds).isBetween(200 / 15.0, 200 / 8.0));
    assertThat(BROWSER.text("#horizon-note")).isEmpty();
    BROWSER.click("#zoom-all");
    assertThat(BROWSER.range()).isEqualTo(whole);
  }

  @Test
  void pansByTheOverviewsBoxByAShiftDragAndByButton() {
    double width = BROWSER.number("view.width()");
    double start = BROWSER.range().get(0);
    BROWSER.mouseAt("view.overview", 175).clickAndHold().moveByOffset(-550, 0).release().perform();
    double dragged = BROWSER.range().get(0);
    assertThat(start - dragged).isCloseTo(100, within(5.0));

    BROWSER
        .mouseAt("view.score", dragged + width / 4)
        .keyDown(Keys.SHIFT)
        .clickAndHold()
        .moveByOffset(550, 0)
        .release()
        .keyUp(Keys.SHIFT)
        .perform();
    assertThat(dragged - BROWSER.range().get(0)).isCloseTo(width / 2, within(1.0));

    BROWSER.click("#pan-on");
    assertThat(BROWSER.range().get(0)).isCloseTo(dragged, within(1.0));
    assertThat(BROWSER.range().get(1)).isCloseTo(dragged + width, within(1.0));
  }

  @Test
  void aDragThatSlipsOffTheOverviewEndsWhereItIsReleased() {
    BROWSER
        .mouseAt("view.overview", 50)
        .clickAndHold()
        .moveByOffset(100, 0)
        .moveByOffset(10, 45)
        .moveByOffset(110, 0)
        .release()
        .perform();
    assertThat(BROWSER.range().get(0)).isCloseTo(50, within(1.0));
    assertThat(BROWSER.range().get(1)).isCloseTo(90, within(3.0));
  }

  @Test
  void choosingAChannelKeepsTheZoom() {
    BROWSER.mouseAt("view.risk", 178).clickAndHold().moveByOffset(200, 0).release().perform();
    List<Double> zoomed = BROWSER.range();
    for (String control :
        List.of(
            "#why .chip + .chip",
            "#stop-rows tr:last-child .chip",
            "#channel :last-child",
            "#blame a")) {
      BROWSER.click(control);
      assertThat(BROWSER.channel()).isEqualTo(BROWSER.text(control));
      assertThat(BROWSER.range()).isEqualTo(zoomed);
      assertThat(BROWSER.number("view.channel.plot.scales.x.min")).isEqualTo(zoomed.get(0));
    }
  }

  @Test
  void hoveringOverOneChartReadsOutAllAndThePrediction() {
    BROWSER.click("#channel :last-child");
    BROWSER.mouseAt("view.risk", 171.25).perform();
    assertThat(BROWSER.texts("#recording output"))
        .hasSize(3)
        .allMatch(text -> text.endsWith("at 171.25 s"));
    assertThat(shown("#horizons-value", "actual")).isCloseTo(Math.cos(171.25), within(0.02));
    assertThat(shown("#horizons-value", "predicted")).isCloseTo(Math.cos(171.25), within(0.2));
  }

  @Test
  void drawsTheBandsAroundThePredictionAndReadsThemOut() {
    BROWSER.click("#channel :last-child");
    BROWSER.mouseAt("view.risk", 171.25).perform();
    double low = shown("#horizons-value", "90% band");
    double high = shown("#horizons-value", "to");
    assertThat(shown("#horizons-value", "predicted")).isStrictlyBetween(low, high);
    assertThat(high - low).isLessThan(1);

    String paintedPixels =
        """
        (({ channel }) => {
          const { canvas } = channel.plot.ctx;
          canvas.getContext("2d").clearRect(0, 0, canvas.width, canvas.height);
          channel.drawBands(channel.plot);
          const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
          copy.drawImage(canvas, 0, 0);
          return copy.getImageData(0, 0, canvas.width, canvas.height).data.filter((v, i) => i % 4 === 3 && v).length;
        })(view)""";
    assertThat(BROWSER.number(paintedPixels)).isGreaterThan(500);
    assertThat(BROWSER.find("#paths").isDisplayed()).as("a pendulum has no path").isFalse();
  }

  @Test
  void printsEveryRowAndEveryMarkerOnA4() {
    // This listener follows the page's own, and so sees the canvases as they go to the printer.
    BROWSER.evaluate(
        """
        addEventListener("beforeprint", () => {
          const isMarked = ({ ctx, bbox, valToPos }, { from }) => {
            const strip = new OffscreenCanvas(3, bbox.height).getContext("2d");
            strip.drawImage(ctx.canvas, 1 - Math.floor(valToPos(from, "x", true)), -bbox.top);
            const { data: rgba } = strip.getImageData(0, 0, 3, bbox.height);
            const isMarker = (red, i) => i % 4 === 0 && rgba[i + 3] > 100 && red > rgba[i + 2] + 60;
            return rgba.filter(isMarker).length > 8;
          };
          window.printed = {
            widths: [...charts].map((plot) => plot.ctx.canvas.width),
            inOverview: view.run.stops.filter((stop) => isMarked(view.overview, stop)).length,
            inCharts: view.zoomed.filter((plot) => isMarked(plot, mainStop(view.run))).length,
          };
        })""");
    BROWSER.printOnA4();
    assertThat(BROWSER.numbers("printed.widths")).isNotEmpty().allMatch(w -> w <= PAPER_PIXELS);
    assertThat(BROWSER.numbers("[printed.inOverview, printed.inCharts]"))
        .containsExactly(25.0, 3.0);

    BROWSER.emulate(PAPER_PIXELS, "print");
    assertThat(BROWSER.texts("#stop-rows tr")).hasSize(25);
    assertThat(
            BROWSER.numbers(
                """
                [...document.querySelectorAll(".scroll")]
                  .flatMap((e) => [e.scrollHeight - e.clientHeight, e.scrollWidth - e.clientWidth])"""))
        .as("pixels cut off the tables")
        .containsOnly(0.0);
  }

  /** The number after {@code word} in an element's text. */
  private static double shown(String selector, String word) {
    String text = BROWSER.text(selector);
    Matcher number = Pattern.compile(word + " (-?[\\d.]+(e[+-]\\d+)?)").matcher(text);
    assertThat(number.find()).as(text).isTrue();
    return Double.parseDouble(number.group(1));
  }
}
