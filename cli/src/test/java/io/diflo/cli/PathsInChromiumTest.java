package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The simulated rover from above. */
class PathsInChromiumTest {
  @RegisterExtension static final Chromium BROWSER = new Chromium();

  /** Metres for each pixel on the screen, along x and along y, by the labels of the grid. */
  private static final String SCALES =
      """
      ["x", "y"].map((along) => {
        const [a, b] = document.querySelectorAll(`#paths-range text.${along}`);
        const pixel = (label) => new DOMPoint(label.getAttribute("x"), label.getAttribute("y"))
          .matrixTransform(label.getScreenCTM())[along];
        return (parseFloat(b.textContent) - parseFloat(a.textContent)) / (pixel(b) - pixel(a));
      })""";

  private static Path page;

  @BeforeAll
  static void replay(@TempDir Path folder) {
    page = folder.resolve("report.html");
    String run = TrustingRover.FOLDER.resolveSibling("run") + "@10:30";
    diflo("replay", TrustingRover.FOLDER, run, "--report", page).succeeded();
  }

  @BeforeEach
  void open() {
    BROWSER.open(page);
  }

  @Test
  void eachPredictionSetsOutFromTheDrivenPathAndEndsNearIt() {
    String misses =
        """
        view.paths.predictions.filter(({ seconds }) => seconds < 28).map(({ seconds, path }) => {
          const [driven] = view.paths.driven(seconds, seconds + view.horizonSeconds);
          return Math.hypot(...path.at(%d).map((metres, along) => metres - driven.at(%<d)[along]));
        })""";
    assertThat(BROWSER.numbers(misses.formatted(0)))
        .hasSizeGreaterThan(20)
        .allMatch(m -> m < 0.002);
    assertThat(BROWSER.numbers(misses.formatted(-1))).allMatch(m -> m < 1.5).anyMatch(m -> m > 0);
  }

  @Test
  void followsTheZoomAndTheCursorAtEqualScales() {
    int whole = BROWSER.texts("#paths-range .predicted").size();
    BROWSER.mouseAt("view.risk", 20).clickAndHold().moveByOffset(200, 0).release().perform();
    assertThat(BROWSER.text("#paths-range-note")).startsWith("20.0 to 2");
    assertThat(BROWSER.texts("#paths-range .predicted")).hasSizeBetween(3, whole / 2);
    List<Double> scales = BROWSER.numbers(SCALES);
    assertThat(-scales.get(1) / scales.get(0)).as("y points up").isCloseTo(1, within(0.01));

    BROWSER.mouseAt("view.channel.plot", 23).perform();
    assertThat(BROWSER.text("#paths-close-note")).matches("The 1 s after (22\\.[4-9]|23\\.0)\\d s");
    assertThat(BROWSER.texts("#paths-range .cursor")).hasSize(1);
    assertThat(BROWSER.texts("#paths-close .sampled")).hasSize(6);
  }

  @Test
  void printsBothDrawingsAndTheChartsOnA4() {
    BROWSER.evaluate(
        """
        addEventListener("beforeprint", () => {
          window.printed = [...document.querySelectorAll("#paths figure > svg, #risk canvas")]
            .map((drawing) => drawing.getBoundingClientRect())
            .flatMap(({ width, right }) => [width, right - document.body.getBoundingClientRect().left]);
        })""");
    BROWSER.printOnA4();
    assertThat(BROWSER.numbers("printed")).hasSize(6).allMatch(x -> x > 300 && x <= 690);
  }
}
