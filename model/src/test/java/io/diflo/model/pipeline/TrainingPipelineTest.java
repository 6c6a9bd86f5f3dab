package io.diflo.model.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.diflo.calibration.Calibration;
import io.diflo.model.Pendulum;
import io.diflo.model.device.Device;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.Excerpt;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.horizon.Blame;
import io.diflo.model.signal.Moment;
import io.diflo.model.signal.Series;
import io.diflo.model.signal.Tick;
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
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrainingPipelineTest {
  @TempDir static Path data;
  private static List<Recording> runs;
  private static Model model;

  @TempDir Path folder;

  @BeforeAll
  static void train() {
    runs = Pendulum.logs(data);
    model = Pendulum.train(runs, data.resolve("model"), 600, 1, Device.CPU);
  }

  private static WindowIndex unseenRun() {
    FeatureLayout layout = model.layout();
    Series series =
        Series.of(Pendulum.log(data, 9, 10), layout.inputs(), layout.windowSpec().periodNanos());
    return new WindowIndex(layout, series.samples());
  }

  @Test
  void predictsAnUnseenRunFarBetterThanHoldingTheLastValue() {
    WindowIndex run = unseenRun();
    try (SolveSession field = model.load(Device.CPU)) {
      float[] predicted = field.forecast(List.of(run.condition(300, 301))).get(0).target();
      assertThat(predicted).containsExactly(run.target(300), within(0.1f));
      assertThat(
              Math.abs(predicted[predicted.length - 1]) + Math.abs(predicted[predicted.length - 2]))
          .isGreaterThan(1);
    }
  }

  @ParameterizedTest
  @ValueSource(floats = {0.5f, -0.5f, 10, -1e3f, 1e6f})
  void scoresABrokenRelationHighHoweverFarOutAndBlamesItsChannel(float offset) {
    float[] condition = unseenRun().condition(300, 301);
    for (int i = 2; i < condition.length; i += 3) {
      condition[i] += offset;
    }
    Calibration stop = model.thresholds().stop();
    try (SolveSession field = model.load(Device.CPU)) {
      assertThat(field.forecast(List.of(condition)).get(0).score()).isGreaterThan(stop.fastLimit());
      var window = new Window(new Tick.Sample(new Moment(0, 0), new double[3]), condition);
      assertThat(new Blame(model.layout(), model.field().gaussian(), field).of(window))
          .startsWith("torque");
    }
  }

  @ParameterizedTest
  @ValueSource(floats = {2, 5, 100})
  void scoresAWiderSwingHighAlthoughItKeepsEveryRelation(float factor) {
    float[] condition = unseenRun().condition(300, 301);
    for (int i = 0; i < condition.length; i++) {
      condition[i] *= factor;
    }
    Calibration stop = model.thresholds().stop();

    try (SolveSession field = model.load(Device.CPU)) {
      assertThat(field.forecast(List.of(condition)).get(0).score()).isGreaterThan(stop.fastLimit());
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
  void holdsOutWholeRecordingsWhenThereAreSeveral() {
    assertThat(model.field().provenance().trainedOn())
        .extracting(Excerpt::recording)
        .containsExactly(runs.get(0).name(), runs.get(2).name());
    assertThat(model.thresholds().calibratedOn())
        .extracting(Excerpt::recording)
        .containsExactly(runs.get(1).name());
  }

  @Test
  void splitsASingleRecordingInTimeWithAGap() {
    Model single = Pendulum.train(runs.subList(0, 1), folder.resolve("m"), 20, 1, Device.CPU);
    double trainedUntil = single.field().provenance().trainedOn().get(0).toSeconds();
    assertThat(single.thresholds().calibratedOn().get(0).fromSeconds())
        .isGreaterThan(trainedUntil + 1);
  }

  @Test
  void refusesToCalibrateOnTrainingDataEvenInATrimmedCopy() throws IOException {
    var thresholding = new CalibrationPipeline(OptionalDouble.empty(), Device.CPU);
    var stored = new ModelFolder(data.resolve("model"));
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
  void refusesARecordingThatIsGivenTwice() {
    List<Recording> twice = List.of(runs.get(0), runs.get(0));
    assertThatThrownBy(() -> Pendulum.train(twice, folder.resolve("m"), 20, 1, Device.CPU))
        .hasMessageContaining("repeats data of");
  }

  @Test
  void noticesARobotThatNeverStandsStill() {
    FeatureLayout layout = model.layout();
    Function<Double, Series> at =
        speed ->
            new Series(
                runs.get(0),
                Collections.nCopies(
                    50, new Tick.Sample(new Moment(0, 0), new double[] {0, speed, 0})));
    assertThat(Standstill.isMissingFrom(List.of(at.apply(2.0)), layout)).isTrue();
    assertThat(Standstill.isMissingFrom(List.of(at.apply(2.0), at.apply(0.01)), layout)).isFalse();
  }

  @Test
  void progressTellsTheTimeLeftAtTheLatestPace() {
    var clock = new AtomicLong();
    List<String> lines = new ArrayList<>();
    var progress = new Progress(200, 1000, clock::get, lines::add);
    clock.set(2_000_000_000L);
    progress.accept(new Snapshot(300, Map.of(), List.of(new Loss(300, 0.5, 0.25, 0.125))));
    assertThat(lines)
        .containsExactly("Step 300 of 1000: flow 0.500, repel 0.250, curve 0.125; 14 s left");
  }
}
