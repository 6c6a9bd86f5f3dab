package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;
import static io.diflo.cli.LenientPendulum.MODEL;
import static io.diflo.cli.PendulumLogs.GROSS;
import static io.diflo.cli.PendulumLogs.HEALTHY;
import static io.diflo.cli.PendulumLogs.between;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import io.diflo.model.device.Device;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.msgs.Delivery;
import io.diflo.msgs.recording.BagWriter;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.Rows;
import io.diflo.msgs.recording.Topic;
import io.diflo.msgs.schema.BuiltInTypes;
import io.diflo.msgs.schema.Message;
import io.diflo.node.monitor.StopPolicy;
import io.diflo.node.replay.Replay;
import io.diflo.node.replay.ScoredBag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayCommandTest {
  @TempDir Path folder;

  @Test
  void leavesOutTheHoldAtTheStartAndTheEndOfTheFile() throws IOException {
    Path log = log(20, HEALTHY);
    JsonNode run =
        diflo("replay", MODEL, log, "--json", "--fail-on-stop").json().at("/recordings/0");
    assertThat(run.get("path").asText()).isEqualTo(log.toString());
    assertThat(run.get("stops")).isEmpty();
    assertThat(run.get("armed_at").asDouble()).isBetween(0.1, 3.0);
    assertThat(run.get("long_hold").isNull()).isTrue();
  }

  @Test
  void countsAStopsTimeFromTheStartOfTheWholeRecording() throws IOException {
    JsonNode stops = stops(log(30, between(20, 30, GROSS)) + "@10:");
    assertThat(stops).hasSize(1);
    assertThat(stops.at("/0/time").asDouble()).isBetween(20.0, 20.5);
    assertThat(stops.at("/0/reason").asText()).isEqualTo("extrapolation");
    assertThat(stops.at("/0/blame")).map(JsonNode::asText).contains(PendulumLogs.ANGLE);
  }

  @Test
  void failsOnAStopOnlyWhenAsked() {
    Path log = log(20, between(10, 20, GROSS));
    assertThat(diflo("replay", MODEL, log).succeeded().out()).contains("1 stop", "extrapolation");
    assertThat(diflo("replay", MODEL, log, "--fail-on-stop").status()).isEqualTo(1);
  }

  @Test
  void listsAStopOnTheVeryFirstRisk() throws IOException {
    Path log = log(10, between(0, 10, GROSS));
    JsonNode run = diflo("replay", MODEL, log, "--json").json().at("/recordings/0");
    assertThat(run.at("/stops/0/reason").asText()).isEqualTo("extrapolation");
    assertThat(run.at("/stops/0/time")).isEqualTo(run.get("armed_at"));
  }

  @Test
  void rearmsOnceTheCauseHasGone() throws IOException {
    JsonNode stops = stops(log(160, t -> (t >= 5 && t < 6) || t >= 150 ? GROSS : 0));
    assertThat(stops.at("/0/time").asDouble()).isBetween(5.0, 5.5);
    assertThat(stops.get(stops.size() - 1).get("time").asDouble()).isBetween(150.0, 150.5);
  }

  @Test
  void listsAGapOnceAndTheStopAfterIt() throws IOException {
    JsonNode stops = stops(log(30, t -> t >= 20 ? GROSS : t >= 8 && t < 12 ? Double.NaN : 0));
    assertThat(stops.findValuesAsText("reason")).containsExactly("stale_input", "extrapolation");
    assertThat(stops.at("/0/time").asDouble()).isBetween(8.0, 9.5);
  }

  @Test
  void aGapDoesNotCountAsTimeWatched() throws IOException {
    Path log = log(60, t -> t >= 50 ? GROSS : t >= 10 && t < 40 ? Double.NaN : 0);

    JsonNode result = diflo("replay", MODEL, log, "--json").json();

    assertThat(result.get("stops_per_hour").asDouble()).as("one in 30 s").isBetween(115.0, 125.0);
  }

  @Test
  void stopsWhenAllItsTopicsFallSilentWhileAnotherGoesOn() throws IOException {
    JsonNode stops = stops(bagEndingAt(30));
    assertThat(stops.findValuesAsText("reason")).containsExactly("stale_input");
    assertThat(stops.at("/0/time").asDouble()).isBetween(10.0, 11.5);
  }

  @Test
  void takesARaggedEndForTheEndOfTheFile() throws IOException {
    assertThat(stops(bagEndingAt(10.9))).isEmpty();
  }

  @Test
  void doesNotPassALongHoldAtTheStartAsACleanRun() throws IOException {
    Path log = log(40, between(0, 25, Double.NaN));
    JsonNode run = diflo("replay", MODEL, log, "--json").json().at("/recordings/0");
    assertThat(run.get("stops")).isEmpty();
    assertThat(run.at("/long_hold/detail").asText()).contains("angle");
    Invocation strict = diflo("replay", MODEL, log, "--fail-on-stop");
    assertThat(strict.status()).isEqualTo(1);
    assertThat(strict.out()).containsPattern("Held, and not watched, for the first 2[5-8]");
  }

  @Test
  void writesOneRowOfScoresForEachWindow() throws IOException {
    Path log = PendulumLogs.log(folder.resolve("a, \"b\".csv"), 20, between(10, 20, GROSS));
    Path scores = folder.resolve("scores.csv");
    diflo("replay", MODEL, log, "--scores", scores).succeeded();
    List<String[]> rows = new CsvParser(new CsvParserSettings()).parseAll(scores.toFile());
    assertThat(rows.remove(0))
        .containsExactly(
            "recording", "time", "s_dot", "p_value", "risk", "stop", "reason", "stamp");
    assertThat(rows).hasSizeBetween(350, 400).allMatch(row -> row[0].equals(log.toString()));
    assertThat(rows).map(row -> Double.valueOf(row[1])).isSorted().doesNotHaveDuplicates();
    assertThat(rows.get(0)).contains("warming_up").containsNull();
    assertThat(rows.stream().filter(row -> row[4] != null))
        .allMatch(row -> row[5].equals(Double.parseDouble(row[4]) > 1 ? "1" : "0"));
    assertThat(rows.get(rows.size() - 1)).contains("19.95", "extrapolation", "19.950000000");
  }

  @Test
  void replacesOnlyItsOwnKindOfFile() throws IOException {
    Path log = log(10, HEALTHY);
    String before = Files.readString(log);
    diflo("replay", MODEL, log, "--scores", log).refused("not diflo's to replace");
    diflo("replay", MODEL, log, "--report", log).refused("not diflo's to replace");
    diflo("replay", MODEL, log, "--out", log).refused("already exists");
    assertThat(log).hasContent(before);
    Path scores = folder.resolve("scores.csv");
    Path page = folder.resolve("page.html");
    diflo("replay", MODEL, log, "--scores", page, "--report", page).refused("a path of their own");
    diflo("replay", MODEL, log, "--scores", scores, "--report", page).succeeded();
    diflo("replay", MODEL, log, "--scores", scores, "--report", page).succeeded();
  }

  @Test
  void refusesARecordingTooShortForAVerdictAndLeavesNothingBehind() {
    Path log = log(0.2, HEALTHY);
    diflo(
            "replay",
            MODEL,
            log,
            "--scores=" + folder.resolve("scores.csv"),
            "--report=" + folder.resolve("page.html"),
            "--out=" + folder.resolve("new/bag"))
        .refused("too short");
    assertThat(folder.toFile().list()).containsExactly("run.csv");
  }

  @Test
  void reportsTheGoodRecordingsAndNamesTheBadOnes() throws IOException {
    Path good = log(20, between(10, 20, GROSS));
    Path missing = folder.resolve("missing.csv");
    // Long enough for a few rows of scores, but not for a risk.
    Path brief = PendulumLogs.log(folder.resolve("brief.csv"), 0.5, HEALTHY);
    Path scores = folder.resolve("scores.csv");

    Invocation replay =
        diflo(
            "replay", MODEL, missing, brief, good, "--json", "--fail-on-stop", "--scores", scores);

    assertThat(replay.status()).isEqualTo(2);
    assertThat(replay.err())
        .contains(missing + ": no such file", brief + " is too short")
        .hasLineCount(2);
    JsonNode result = new ObjectMapper().readTree(replay.out());
    assertThat(result.get("recordings"))
        .isEqualTo(diflo("replay", MODEL, good, "--json").json().get("recordings"));
    assertThat(result.get("errors").findValuesAsText("path"))
        .containsExactly(missing.toString(), brief.toString());
    assertThat(result.at("/errors/1/error").asText()).contains("too short");
    assertThat(scores).content().contains(good.toString()).doesNotContain("brief.csv");
    assertThat(diflo("replay", MODEL, brief, good).out())
        .contains("1 stop", "1 more could not be replayed");
  }

  @Test
  void goesOnPastAFileInAFolderThatCannotBeOpened() throws IOException {
    Path good = log(10, HEALTHY);
    Path broken = Files.write(folder.resolve("broken.mcap"), new byte[100]);

    Invocation replay = diflo("replay", MODEL, folder);

    assertThat(replay.status()).isEqualTo(2);
    assertThat(replay.out()).contains(good + ": no stop");
    assertThat(replay.err()).contains(broken + " is not a bag").hasLineCount(1);
  }

  @Test
  void manyRecordingsGiveInOrderWhatEachGivesAlone() throws IOException {
    Path logs = Files.createDirectory(folder.resolve("logs"));
    Path scores = folder.resolve("scores.csv");
    List<JsonNode> runs = new ArrayList<>();
    List<String> rows = new ArrayList<>();
    for (int seconds : List.of(300, 4, 6)) {
      Path log =
          PendulumLogs.log(logs.resolve(runs.size() + ".csv"), seconds, between(3, 4, GROSS));
      runs.add(
          diflo("replay", MODEL, log, "--json", "--scores", scores).json().at("/recordings/0"));
      Files.readAllLines(scores).stream().skip(rows.isEmpty() ? 0 : 1).forEach(rows::add);
    }

    JsonNode together = diflo("replay", MODEL, logs, "--json", "--scores", scores).json();

    assertThat(together.get("recordings")).containsExactlyElementsOf(runs);
    assertThat(together.required("errors")).isEmpty();
    assertThat(Files.readAllLines(scores)).isEqualTo(rows);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("logs", "scores.csv");
  }

  @Test
  void writesTheInputsAndTheVerdictsToABagThatReplaysTheSame() throws IOException {
    Path log = log(30, between(20, 30, GROSS));
    Path bag = folder.resolve("scored.mcap");
    diflo("replay", MODEL, log, log, "--out", bag).refused("one recording");
    diflo("replay", MODEL, log, "--out", bag).succeeded();
    assertThat(bag).isRegularFile();
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("run.csv", "scored.mcap");
    Recording scored = Recording.open(bag);
    assertThat(scored.topics().stream().map(Topic::name).collect(Collectors.toSet()))
        .contains("/rows", "/diflo/status", "/diflo/s_dot", "/diflo/risk", "/diflo/prediction");
    List<Delivery> verdicts = new ArrayList<>();
    scored.read(Set.of("/diflo/safety_stop"), verdicts::add);
    JsonNode stops = stops(log);
    double stopSeconds = stops.at("/0/time").asDouble();
    assertThat(verdicts.get(0).message().bool("data")).isTrue();
    assertThat(verdicts.subList(100, verdicts.size()))
        .allMatch(v -> v.message().bool("data") == v.receivedNanos() / 1e9 >= stopSeconds);
    assertThat(stops(bag)).isEqualTo(stops);
  }

  @Test
  void mergesVerdictsAfterTheirInputsInOrderOfTimeAcrossBatches() {
    Model model = new ModelFolder(MODEL).read();
    List<Delivery> written = new ArrayList<>();
    ScoredBag bag = new ScoredBag(model, written::add);
    try (SolveSession field = model.load(Device.CPU)) {
      Replay.run(
          model,
          field,
          Recording.open(log(40, HEALTHY)),
          StopPolicy.Limits.DEFAULT,
          bag::add,
          bag::add);
    }
    bag.finish();
    assertThat(written).map(Delivery::receivedNanos).isSorted();
    assertThat(written).map(Delivery::topic).startsWith(Rows.TOPIC);
    assertThat(written).filteredOn(message -> message.topic().equals(Rows.TOPIC)).hasSize(800);
  }

  @Test
  void trainingPutsItsReportBesideTheModel() {
    assertThat(PendulumLogs.FOLDER.resolve("model.html")).content().contains("\"CALIBRATION\"");
    Path model = folder.resolve("model");
    diflo("train", "--out", model, "--report", model.resolve("a.html"), PendulumLogs.NORMAL)
        .refused("inside the model's folder");
  }

  @Test
  void aReportThatCannotBeWrittenDoesNotCostTheModel() throws IOException {
    Path precious = Files.writeString(folder.resolve("model.html"), "my notes");
    Path model = folder.resolve("model");
    diflo("train", "--steps", 20, "--out", model, PendulumLogs.NORMAL).succeeded();
    assertThat(precious).hasContent("my notes");
    diflo("replay", model, log(10, HEALTHY)).succeeded();
  }

  private Path log(double seconds, DoubleUnaryOperator error) {
    return PendulumLogs.log(folder.resolve("run.csv"), seconds, error);
  }

  /** Ten seconds of the pendulum, and one later message that the model does not read. */
  private Path bagEndingAt(double seconds) {
    Path bag = folder.resolve("bag");
    try (BagWriter writer = BagWriter.create(bag)) {
      Recording.open(log(10, HEALTHY)).read(Set.of(Rows.TOPIC), writer::write);
      Message other = Message.builder(BuiltInTypes.get("std_msgs/msg/Bool")).build();
      writer.write(Delivery.of("/other", Math.round(seconds * 1e9), other));
    }
    return bag;
  }

  private static JsonNode stops(Object recording) throws IOException {
    return diflo("replay", MODEL, recording, "--json")
        .json()
        .required("recordings")
        .get(0)
        .required("stops");
  }
}
