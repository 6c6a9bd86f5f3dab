package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static io.diflo.cli.PendulumLogs.ANGLE;
import static io.diflo.cli.PendulumLogs.GROSS;
import static io.diflo.cli.PendulumLogs.HEALTHY;
import static io.diflo.cli.PendulumLogs.between;
import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.calibration.FalseStopBound;
import io.diflo.cli.report.Highlight;
import io.diflo.cli.report.Page;
import io.diflo.model.device.Device;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.msgs.recording.Recording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What the report says, and where it opens. */
class ReportInChromiumTest {
  @RegisterExtension static final Chromium BROWSER = new Chromium();

  @TempDir Path folder;

  @Test
  void saysWhenAndWhyItStoppedAndKeepsHostileNamesAsText() {
    // A file's name holds no slash, so its folder lends the first character.
    Path log = folder.resolve("<").resolve("script><b id=\"bold\">'&amp;.csv");
    assertThat(log.getParent().toFile().mkdir()).isTrue();
    open(PendulumLogs.log(log, 30, between(20, 30, GROSS)));
    assertThat(BROWSER.text("#headline"))
        .matches("Stopped at 20\\.\\d\\d s: outside what the model knows");
    assertThat(BROWSER.text("#recording-name")).isEqualTo(log.toString());
    for (String part :
        List.of("#why", "#stop-rows", "#blame", "#channel", "#comparison", "#facts")) {
      assertThat(BROWSER.text(part)).contains(ANGLE);
    }
    assertThat(BROWSER.texts("img, #bold")).isEmpty();
    assertThat(BROWSER.text("#observed")).contains("1 extrapolation stop", "false only if");
  }

  @Test
  void doesNotPassALongHoldAsACleanRun() {
    open(PendulumLogs.log(folder.resolve("run.csv"), 40, between(0, 25, Double.NaN)));
    assertThat(BROWSER.text("#headline")).startsWith("Held, and not watched, for the first 2");
  }

  @Test
  void opensOnTheChannelThatFellSilentAndLeadsToTheOneThatWasNotANumber() throws IOException {
    Path log = PendulumLogs.log(folder.resolve("run.csv"), 30, between(8, 12, Double.NaN));
    Files.writeString(log, Files.readString(log).replaceFirst("(?m)^(25\\.00,.*,).*$", "$1NaN"));
    open(log);
    assertThat(BROWSER.text("#headline")).endsWith("an input fell silent");
    assertThat(BROWSER.channel()).isEqualTo(ANGLE);
    BROWSER.click("#stop-rows tr:last-child .toned");
    assertThat(BROWSER.text("#stop-rows tr:last-child")).contains("invalid_input");
    assertThat(BROWSER.channel()).isEqualTo("rate");
  }

  @Test
  void claimsNoFalseStopRateFromTheCalibrationDataAndListsTheStopRule() {
    open(PendulumLogs.NORMAL);
    assertThat(BROWSER.text("#headline")).endsWith("of the model's own data");
    assertThat(BROWSER.text("#rates")).contains("not measured");
    assertThat(BROWSER.text("#excerpt-rows")).contains("training", "calibration", "normal.csv");
    assertThat(BROWSER.texts("#curves canvas")).isNotEmpty();
    assertThat(BROWSER.texts("#limit-rows tr"))
        .hasSameSizeAs(model().thresholds().stop().thresholds())
        .anyMatch(row -> row.startsWith("S_DOTmedian over"))
        .anyMatch(row -> row.startsWith("relation") && row.contains("their mean"))
        .noneMatch(row -> row.contains("undefined"));
  }

  @Test
  void saysWhyAModelHasNoBands() {
    Path stored = Path.of("../model/src/test/resources/stored/format-1");
    Path page = folder.resolve("report.html");
    diflo("replay", stored.resolve("model"), stored.resolve("calibration.csv"), "--report", page)
        .succeeded();
    BROWSER.open(page);
    assertThat(BROWSER.find("#band-note").getText()).contains("no bands, since it is of format 1");
    assertThat(BROWSER.find("#band-key").isDisplayed()).isFalse();
    BROWSER.mouseAt("view.risk", 5).perform();
    assertThat(BROWSER.text("#horizons-value")).contains("predicted").doesNotContain("band");
  }

  @Test
  void givesThePromiseAsOneNumber() {
    BROWSER.open(PendulumLogs.FOLDER.resolve("model.html"));
    String rate = FalseStopBound.rate(model().thresholds().stop().bound().falseStopsPerHour());
    assertThat(BROWSER.texts("#rates > span")).startsWith("Promised, at most", "", rate);
    assertThat(BROWSER.text("#promise")).contains("at most " + rate + " false stops");
  }

  @Test
  void opensOnTheFirstHighlightAndLinksToTheOthers() {
    Recording first = healthy("a.csv", 60);
    Recording second = healthy("b.csv", 90);
    List<Recording> parts = List.of(first, second.between(0, 30), second.between(40, 90));
    String hostile = "<b id=\"bold\">bump";
    var gone = new Highlight("gone.csv", 1, 2, Optional.empty(), "not on the page");
    var peak = new Highlight(second.name(), 70, 71.5, Optional.of("rate"), "set a limit");
    var bump = new Highlight(first.name(), 20, 20, Optional.of(ANGLE), hostile);

    BROWSER.open(
        write(
            parts,
            page -> {
              page.headline("One moment was left out");
              page.highlight("Thresholds", List.of(gone, peak));
              page.highlight("Nothing", List.of());
              page.highlight(hostile, List.of(bump));
            }));

    assertThat(BROWSER.text("#headline")).isEqualTo("One moment was left out");
    assertThat(BROWSER.text("#why")).startsWith("No stop in");
    assertThat(BROWSER.texts("#highlights h2")).containsExactly("Thresholds", hostile);
    assertThat(BROWSER.texts("#highlights a")).containsExactly("70.00 to 71.50 s", "20.00 s");
    assertThat(BROWSER.text("#highlights")).contains("not on the page");
    assertThat(BROWSER.texts("#bold")).isEmpty();
    assertThat(BROWSER.text("#recording-name")).isEqualTo(parts.get(2).name());
    assertThat(BROWSER.channel()).isEqualTo("rate");
    assertThat(BROWSER.range().get(0)).isBetween(41.0, 70.0);
    assertThat(BROWSER.range().get(1)).isBetween(71.5, 89.0);

    BROWSER.click("#highlights section:last-child td:last-child");

    assertThat(BROWSER.text("#recording-name")).isEqualTo(first.name());
    assertThat(BROWSER.channel()).isEqualTo(ANGLE);
    assertThat(BROWSER.range().get(1)).isBetween(20.0, 40.0);
  }

  private void open(Path recordings) {
    Path page = folder.resolve("report.html");
    diflo("replay", LenientPendulum.MODEL, recordings, "--report", page).succeeded();
    BROWSER.open(page);
  }

  private Path write(List<Recording> recordings, Consumer<Page> annotate) {
    Path page = folder.resolve("report.html");
    Model model = model();
    try (SolveSession field = model.load(Device.CPU)) {
      ReportFile.write(page, model, field, recordings, annotate);
    }
    return page;
  }

  private Recording healthy(String name, double seconds) {
    return Recording.open(PendulumLogs.log(folder.resolve(name), seconds, HEALTHY));
  }

  private static Model model() {
    return new ModelFolder(LenientPendulum.MODEL).read();
  }
}
