package io.diflo.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.AddHasCdp;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.chromium.HasCdp;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.print.PageSize;
import org.openqa.selenium.print.PrintOptions;
import org.openqa.selenium.remote.HttpCommandExecutor;
import org.openqa.selenium.remote.RemoteExecuteMethod;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.remote.http.HttpClient;

/**
 * One headless Chromium for all the tests of the report. Each test opens one page, which must log
 * nothing to the console and fetch nothing.
 */
final class Chromium implements BeforeAllCallback, AfterEachCallback {
  private static final File BINARY = new File("/usr/bin/chromium");
  private static final File DRIVER = new File("/usr/bin/chromedriver");
  private static final int WIDTH_PIXELS = 1280;
  private static final int HEIGHT_PIXELS = 1400;

  private record Running(ChromeDriverService service, RemoteWebDriver driver, HasCdp devTools)
      implements AutoCloseable {
    @Override
    public void close() {
      try (service) {
        driver.quit();
      }
    }
  }

  private Running running;

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    assumeTrue(
        (BINARY.exists() && DRIVER.exists()) || "true".equals(System.getenv("CI")),
        "needs chromium and chromium-driver");
    // JUnit closes what is in the root's store after the last test of all.
    var store = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
    if (store.get(Running.class) == null) {
      store.put(Running.class, start());
    }
    running = store.get(Running.class, Running.class);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    var logs = running.driver.manage().logs();
    var console = logs.get("browser").getAll();
    assertThat(logs.get("performance").getAll())
        .map(entry -> entry.getMessage())
        .filteredOn(event -> event.contains("\"Network.requestWillBeSent\""))
        .filteredOn(event -> event.contains("\"documentURL\":\"file:"))
        .hasSize(1);
    assertThat(console).isEmpty();
  }

  void open(Path page) {
    open(page, "");
  }

  void open(Path page, String fragment) {
    emulate(WIDTH_PIXELS, "screen");
    // Without a new query, a page that is open already would not load afresh.
    running.driver.get(page.toUri() + "?" + UUID.randomUUID() + fragment);
    awaitDrawing();
  }

  /** Lays the page out for another width, and for {@code screen} or {@code print}. */
  void emulate(int widthPixels, String media) {
    running.devTools.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", media));
    running.devTools.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of(
            "width",
            widthPixels,
            "height",
            HEIGHT_PIXELS,
            "deviceScaleFactor",
            1,
            "mobile",
            false));
    awaitDrawing();
  }

  void printOnA4() {
    var options = new PrintOptions();
    options.setPageSize(PageSize.ISO_A4);
    assertThat(running.driver.print(options).getContent()).isNotEmpty();
  }

  WebElement find(String selector) {
    return running.driver.findElement(By.cssSelector(selector));
  }

  void click(String selector) {
    find(selector).click();
  }

  String text(String selector) {
    return find(selector).getDomProperty("textContent");
  }

  List<String> texts(String selector) {
    return list("[...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector)
        .stream()
        .map(String.class::cast)
        .toList();
  }

  Actions mouse() {
    return new Actions(running.driver, Duration.ZERO);
  }

  Object evaluate(String expression, Object... arguments) {
    return running.driver.executeScript("return " + expression, arguments);
  }

  double number(String expression) {
    return ((Number) evaluate(expression)).doubleValue();
  }

  List<Double> numbers(String expression) {
    return list(expression).stream().map(value -> ((Number) value).doubleValue()).toList();
  }

  /** The first and the last second in the risk's chart. */
  List<Double> range() {
    return numbers("[view.risk.scales.x.min, view.risk.scales.x.max]");
  }

  String channel() {
    return find("#channel").getDomProperty("value");
  }

  /** Moves the mouse to this second of the chart in the script's {@code plot}. */
  Actions mouseAt(String plot, double seconds) {
    WebElement area = (WebElement) evaluate(plot + ".over");
    String fromCentre = "%s.valToPos(%s, 'x') - %1$s.over.clientWidth / 2".formatted(plot, seconds);
    return mouse().moveToElement(area, (int) Math.round(number(fromCentre)), 0);
  }

  private List<?> list(String expression, Object... arguments) {
    return (List<?>) evaluate(expression, arguments);
  }

  /** Observers of size run after a frame's callbacks, so their work shows by the second frame. */
  private void awaitDrawing() {
    running.driver.executeAsyncScript(
        "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
  }

  private static Running start() throws IOException {
    var options = new ChromeOptions().setBinary(BINARY);
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
        "--window-size=" + WIDTH_PIXELS + "," + HEIGHT_PIXELS,
        "--user-data-dir=" + Files.createTempDirectory(Path.of("target").toAbsolutePath(), "user"));
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"));
    var service = new ChromeDriverService.Builder().usingDriverExecutable(DRIVER).build();
    service.start();
    var cdp = new AddHasCdp();
    HttpClient client = HttpClient.Factory.createDefault().createClient(service.getUrl());
    var commands = new HttpCommandExecutor(client, cdp.getAdditionalCommands(), service.getUrl());
    var driver = new RemoteWebDriver(commands, options);
    return new Running(
        service, driver, cdp.getImplementation(options, new RemoteExecuteMethod(driver)));
  }
}
