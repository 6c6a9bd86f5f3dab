package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static io.diflo.cli.PendulumLogs.GROSS;
import static io.diflo.cli.PendulumLogs.HEALTHY;
import static io.diflo.cli.PendulumLogs.between;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

class ReportInChromiumTest {
  private static final File CHROMIUM = new File("/usr/bin/chromium");
  private static final File DRIVER = new File("/usr/bin/chromedriver");

  private static ChromeDriverService service;
  private static RemoteWebDriver browser;

  @TempDir Path folder;

  @BeforeAll
  static void startChromium() throws IOException {
    assumeTrue(
        (CHROMIUM.exists() && DRIVER.exists()) || "true".equals(System.getenv("CI")),
        "needs chromium and chromium-driver");
    var options = new ChromeOptions().setBinary(CHROMIUM);
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
        "--window-size=1280,1000",
        "--user-data-dir=" + Files.createTempDirectory(Path.of("target").toAbsolutePath(), "user"));
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"));
    service = new ChromeDriverService.Builder().usingDriverExecutable(DRIVER).build();
    service.start();
    browser = new RemoteWebDriver(service.getUrl(), options, false);
  }

  @AfterAll
  static void stopChromium() {
    try (var running = service) {
      if (browser != null) {
        browser.quit();
      }
    }
  }

  @AfterEach
  void theConsoleIsEmptyAndNothingWasFetched() {
    assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
    assertThat(browser.manage().logs().get("performance").getAll())
        .map(entry -> entry.getMessage())
        .filteredOn(event -> event.contains("\"Network.requestWillBeSent\""))
        .filteredOn(event -> event.contains("\"documentURL\":\"file:"))
        .hasSize(1);
  }

  @Test
  void saysWhenAndWhyItStoppedAndKeepsHostileNamesAsText() {
    // A file's name holds no slash, so its folder lends the first character.
    Path log = folder.resolve("<").resolve("script><b id=\"bold\">'&amp;.csv");
    assertThat(log.getParent().toFile().mkdir()).isTrue();
    open(PendulumLogs.log(log, 30, between(20, 30, GROSS)));
    assertThat(text("#headline")).matches("Stopped at 20\\.\\d\\d s: outside what the model knows");
    assertThat(text("#recording-name")).isEqualTo(log.toString());
    for (String part : List.of("#why", "#stop-rows", "#blame", "#channel", "#facts")) {
      assertThat(text(part)).contains(PendulumLogs.ANGLE);
    }
    assertThat(browser.findElements(By.cssSelector("img, #bold"))).isEmpty();
    assertThat(text("#observed")).contains("1 extrapolation stop", "false only if");
  }

  @Test
  void zoomsEveryChartOnADragAndBackOut() {
    open(PendulumLogs.log(folder.resolve("run.csv"), 60, HEALTHY));
    assertThat(text("#headline")).startsWith("No stop in 5");
    double whole = secondsShown("risk");
    WebElement chart = browser.findElement(By.cssSelector("#risk .u-over"));
    new Actions(browser).clickAndHold(chart).moveByOffset(100, 0).release().perform();
    for (String name : List.of("risk", "score", "horizons")) {
      assertThat(secondsShown(name)).isBetween(whole / 15, whole / 8);
    }
    assertThat(text("#horizon-note")).isEmpty();
    browser.findElement(By.id("zoom-all")).click();
    assertThat(secondsShown("horizons")).isEqualTo(whole);
  }

  @Test
  void opensOnTheFirstStoppedOfSeventyRecordings() throws IOException {
    Path logs = Files.createDirectory(folder.resolve("logs"));
    for (int run = 10; run < 80; run++) {
      double error = run == 42 ? GROSS : run == 50 ? Double.NaN : 0;
      PendulumLogs.log(logs.resolve("run" + run + ".csv"), 8, between(4, 6, error));
    }
    open(logs);
    assertThat(text("#headline")).isEqualTo("Stopped in 2 of 70 recordings");
    assertThat(text("#recording-name")).endsWith("run42.csv");
    browser.findElements(By.cssSelector("#recording-rows button")).get(40).click();
    assertThat(text("#recording-name")).endsWith("run50.csv");
    assertThat(text("#stop-rows")).contains("stale_input");
  }

  @Test
  void doesNotPassALongHoldAsACleanRun() {
    open(PendulumLogs.log(folder.resolve("run.csv"), 40, between(0, 25, Double.NaN)));
    assertThat(text("#headline")).startsWith("Held, and not watched, for the first 2");
  }

  @Test
  void claimsNoFalseStopRateFromTheCalibrationData() {
    browser.get(PendulumLogs.FOLDER.resolve("model.html").toUri().toString());
    assertThat(text("#headline")).endsWith("of the model's own data");
    assertThat(text("#rates")).contains("not measured");
    assertThat(text("#excerpt-rows")).contains("training", "calibration", "normal.csv");
    assertThat(browser.findElements(By.cssSelector("#curves canvas"))).isNotEmpty();
  }

  private void open(Path recordings) {
    Path page = folder.resolve("report.html");
    diflo("replay", PendulumLogs.MODEL, recordings, "--report", page).succeeded();
    browser.get(page.toUri().toString());
  }

  private static String text(String selector) {
    return browser.findElement(By.cssSelector(selector)).getDomProperty("textContent");
  }

  private static double secondsShown(String chart) {
    String script = "const x = view[arguments[0]].scales.x; return x.max - x.min;";
    return ((Number) browser.executeScript(script, chart)).doubleValue();
  }
}
