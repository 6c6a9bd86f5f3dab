package io.diflo.model.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.diflo.calibration.Risk;
import io.diflo.calibration.RiskMeter;
import io.diflo.calibration.ScoreKind;
import io.diflo.model.Pendulum;
import io.diflo.model.Ticks;
import io.diflo.model.TrainedPendulum;
import io.diflo.model.config.RobotYaml;
import io.diflo.model.device.Device;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.Excerpt;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.horizon.Blame;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.signal.Series;
import io.diflo.model.trainer.Loss;
import io.diflo.model.trainer.Snapshot;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.Window;
import io.diflo.model.window.WindowIndex;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.schema.InstalledTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrainingPipelineTest {
  private final List<Recording> runs = TrainedPendulum.RUNS;
  private final Model model = TrainedPendulum.MODEL;

  @TempDir Path folder;

  private WindowIndex unseenRun() {
    FeatureLayout layout = model.layout();
    Series series =
        Series.of(Pendulum.log(folder, 9, 10), layout.inputs(), layout.windowSpec().periodNanos());
    return new WindowIndex(layout, series.samples());
  }

  /** The condition at tick 300 of that run. */
  private float[] unseenCondition() {
    return TrainedPendulum.windows(Pendulum.log(folder, 9, 10))
        .get(300 - unseenRun().firstTick())
        .condition();
  }

  private double fastLimit() {
    return model.thresholds().stop().on(ScoreKind.S_DOT).get(0).limits().get(0);
  }

  @Test
  void predictsAnUnseenRunFarBetterThanHoldingTheLastValue() {
    WindowIndex run = unseenRun();
    try (SolveSession field = model.load(Device.CPU)) {
      float[] predicted = field.forecast(List.of(unseenCondition())).get(0).target();
      assertThat(predicted).containsExactly(run.target(300), within(0.1f));
      assertThat(
              Math.abs(predicted[predicted.length - 1]) + Math.abs(predicted[predicted.length - 2]))
          .isGreaterThan(1);
    }
  }

  @ParameterizedTest
  @ValueSource(floats = {0.5f, -0.5f, 10, -1e3f, 1e6f})
  void scoresABrokenRelationHighHoweverFarOutAndBlamesItsChannel(float offset) {
    float[] condition = unseenCondition();
    for (int i = 2; i < model.layout().fieldFeatures(); i += 3) {
      condition[i] += offset;
    }

    try (SolveSession field = model.load(Device.CPU)) {
      assertThat(field.forecast(List.of(condition)).get(0).score()).isGreaterThan(fastLimit());
      var window = new Window(Ticks.sample(0, 0, 0), condition);
      assertThat(new Blame(model.layout(), model.field().gaussian(), field).of(window))
          .startsWith("torque");
    }
  }

  @ParameterizedTest
  @ValueSource(floats = {2, 5, 100})
  void scoresAWiderSwingHighAlthoughItKeepsEveryRelation(float factor) {
    float[] condition = unseenCondition();
    for (int i = 0; i < model.layout().fieldFeatures(); i++) {
      condition[i] *= factor;
    }

    try (SolveSession field = model.load(Device.CPU)) {
      assertThat(field.forecast(List.of(condition)).get(0).score()).isGreaterThan(fastLimit());
    }
  }

  @Test
  void theSameSeedGivesTheSameModelAndAnotherSeedAnother() {
    Model first = Pendulum.train(runs, folder.resolve("a"), 20, 5, Device.CPU);
    assertThat(Pendulum.train(runs, folder.resolve("b"), 20, 5, Device.CPU).id())
        .isEqualTo(first.id());
    assertThat(Pendulum.train(runs, folder.resolve("c"), 20, 6, Device.CPU).field().graph())
        .isNotEqualTo(first.field().graph());
  }

  @Test
  void everyRunBothTrainsAndCalibrates() {
    assertThat(model.field().provenance().trainedOn())
        .map(Excerpt::recording)
        .isEqualTo(runs.stream().map(Recording::name).toList());
    assertThat(model.thresholds().calibratedOn()).isEqualTo(model.field().provenance().trainedOn());
  }

  @Test
  void trainsOnAllOfASingleRecordingAndCalibratesOnItsThirdsWithGapsBetween() {
    Model single = Pendulum.train(runs.subList(0, 1), folder.resolve("m"), 20, 1, Device.CPU);
    List<Excerpt> thirds = single.thresholds().calibratedOn();

    assertThat(single.field().provenance().trainedOn())
        .singleElement()
        .matches(all -> all.seconds() > 19.9);
    assertThat(thirds).hasSize(3);
    assertThat(thirds.get(1).fromSeconds()).isGreaterThan(thirds.get(0).toSeconds() + 1);
    assertThat(thirds.get(2).fromSeconds()).isGreaterThan(thirds.get(1).toSeconds() + 1);
  }

  @Test
  void calibratingPassesOverTheRecordingsThatTrainedTheModel() {
    var copy = new ModelFolder(folder.resolve("m"));
    copy.write(model.field(), model.thresholds(), false);
    Recording fresh = Pendulum.log(folder, 9, 20);

    Model again =
        new CalibrationPipeline(OptionalDouble.empty(), Device.CPU)
            .run(copy, List.of(runs.get(0), fresh))
            .after()
            .model();

    assertThat(again.thresholds().calibratedOn())
        .map(Excerpt::recording)
        .containsExactly(fresh.name());
  }

  @Test
  void aChannelThatWasConstantStopsTheRobotWhenItChangesButNotForItsLastBit() throws IOException {
    Path yaml =
        Files.writeString(
            folder.resolve("robot.yaml"),
            "channels: [{column: angle}, {column: speed}, {column: torque}, {column: volts}]");
    List<Recording> steady = new ArrayList<>();
    for (int seed = 1; seed <= 3; seed++) {
      steady.add(withVolts(seed, row -> 24));
    }
    Model trained =
        new TrainingPipeline(Recipe.of(20), 1, Device.CPU)
            .run(RobotYaml.read(yaml), steady, new ModelFolder(folder.resolve("m")), false);

    double usual = peakRisk(trained, withVolts(1, row -> 24));
    assertThat(peakRisk(trained, withVolts(1, row -> row % 7 == 0 ? Math.nextUp(24f) : 24)))
        .isCloseTo(usual, within(0.02))
        .isLessThan(1);
    assertThat(peakRisk(trained, withVolts(1, row -> row < 500 ? 24 : 2))).isGreaterThan(1);
  }

  private Recording withVolts(int seed, IntToDoubleFunction volts) throws IOException {
    List<String> lines = Files.readAllLines(runs.get(seed - 1).path());
    var text = new StringBuilder(lines.get(0) + ",volts\n");
    for (int row = 1; row < lines.size(); row++) {
      text.append(lines.get(row)).append(',').append(volts.applyAsDouble(row)).append('\n');
    }
    return Pendulum.write(folder.resolve("volts" + seed + ".csv"), text.toString());
  }

  private static double peakRisk(Model trained, Recording recording) {
    FeatureLayout layout = trained.layout();
    Series run = Series.of(recording, layout.inputs(), layout.windowSpec().periodNanos());
    var meter = new RiskMeter(trained.thresholds().stop());
    var risks = new DoubleSummaryStatistics();
    try (SolveSession field = trained.load(Device.CPU)) {
      new ScoredSeries(NormalRuns.filtered(run, layout), layout, field)
          .forEach(
              (scores, seconds) -> meter.add(scores).map(Risk::value).ifPresent(risks::accept));
    }
    return risks.getMax();
  }

  @Test
  void refusesToCalibrateOnTrainingDataEvenInATrimmedCopy() throws IOException {
    var thresholding = new CalibrationPipeline(OptionalDouble.empty(), Device.CPU);
    var stored = new ModelFolder(TrainedPendulum.FOLDER);
    assertThatThrownBy(
            () ->
                thresholding.run(
                    stored, Recording.find(runs.get(0).name() + "@5:15", InstalledTypes.NONE)))
        .hasMessageContaining("the model was trained on its seconds 0.0 to 20.0");
    List<String> lines = Files.readAllLines(runs.get(0).path()).subList(0, 700);
    Recording copy = Pendulum.write(folder.resolve("copy.csv"), String.join("\r\n", lines));
    assertThatThrownBy(() -> thresholding.run(stored, List.of(copy)))
        .hasMessageContaining("trained on a copy");
  }

  @Test
  void refusesRecordingsThatOverlapInPart() {
    List<Recording> twice = List.of(runs.get(0).between(0, 12), runs.get(0).between(6, 20));
    assertThatThrownBy(() -> Pendulum.train(twice, folder.resolve("m"), 20, 1, Device.CPU))
        .hasMessageContaining("repeats data of");
  }

  @Test
  void noticesARobotThatNeverStandsStill() {
    FeatureLayout layout = model.layout();
    Function<Double, Series> at =
        speed ->
            new Series(runs.get(0), Collections.nCopies(50, Ticks.sample(0, speed, 0)), Set.of());
    assertThat(Standstill.isMissingFrom(List.of(at.apply(2.0)), layout)).isTrue();
    assertThat(Standstill.isMissingFrom(List.of(at.apply(2.0), at.apply(0.01)), layout)).isFalse();
  }

  @Test
  void progressTellsTheTimeLeftForAllFieldsWithoutCountingResumedSteps() {
    var clock = new AtomicLong();
    List<String> lines = new ArrayList<>();
    var progress = new Progress(2, 500, clock::get, lines::add);
    progress.resume(0, 150);
    progress.resume(1, 50);
    clock.set(2_000_000_000L);
    progress.report(1, new Snapshot(150, Map.of(), List.of(new Loss(150, 0.5, 0.25, 0.125))));
    assertThat(lines)
        .containsExactly("Step 300 of 1000: flow 0.500, repel 0.250, curve 0.125; 14 s left");
  }
}
