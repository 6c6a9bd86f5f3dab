package io.diflo.model.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.diflo.model.Pendulum;
import io.diflo.model.TrainedPendulum;
import io.diflo.model.config.Proposal;
import io.diflo.model.config.Setup;
import io.diflo.model.device.Device;
import io.diflo.model.folder.DataReview.Treatment;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.signal.Series;
import io.diflo.model.window.FeatureLayout;
import io.diflo.msgs.recording.Recording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A knock on the pendulum, in one of six runs that are supposed to be normal. */
class DirtyDataTest {
  private static final int KNOCK_ROW = 500;
  private static final IntToDoubleFunction KNOCK =
      row -> row >= KNOCK_ROW && row < KNOCK_ROW + 8 ? 200 : 0;

  @TempDir Path folder;

  private TrainingRequest request(IntToDoubleFunction errorInTheThird) {
    List<Recording> runs =
        IntStream.rangeClosed(1, 6)
            .mapToObj(
                seed -> Pendulum.log(folder, seed, 20, seed == 3 ? errorInTheThird : row -> 0))
            .toList();
    return TrainingRequest.of(Proposal.of(runs).config(), runs);
  }

  private static PreparedRuns prepare(TrainingRequest request) {
    Setup setup = request.setup();
    return PreparedRuns.of(
        request, NormalRuns.read(request.recordings(), setup.inputs(), setup.windowSpec()));
  }

  private CheckedModel train(TrainingRequest request) {
    return new TrainingPipeline(Recipe.of(100), 1, Device.CPU)
        .run(request, new ModelFolder(folder.resolve("model")), true);
  }

  @Test
  void cleanRunsLoseNothing() {
    assertThat(prepare(request(row -> 0)).leftOut()).isEmpty();
  }

  @Test
  void aSmallOutlierIsFoundBehindAHugeOne() {
    PreparedRuns runs = prepare(request(row -> row == 200 ? 1e9 : KNOCK.applyAsDouble(row)));

    assertThat(runs.leftOut())
        .map(found -> Math.round(found.outlier().fromSeconds()))
        .containsExactly(4L, 10L);
  }

  @Test
  void aKnockStaysOutOfTheScalingAndIsNamedAsAPlaceWhereTheModelStops() {
    CheckedModel trained = train(request(KNOCK));

    assertThat(trained.model().layout().scaling().ranges().get(2).radius()).isLessThan(10);
    assertThat(trained.biases().biases().get(2).caught().orElseThrow().size()).isLessThan(2);
    assertThat(trained.model().thresholds().review().outliers())
        .singleElement()
        .satisfies(
            found -> {
              assertThat(found.place().recording()).endsWith("run3.csv");
              assertThat(found.place().fromSeconds()).isCloseTo(10, within(0.1));
              assertThat(found.place().channel()).contains("torque");
              assertThat(found.treatment()).isEqualTo(Treatment.LEFT_OUT);
              assertThat(found.risk()).isGreaterThan(1);
            });
    assertThat(trained.model().thresholds().stop().guarantee()).contains("counts 1 outlier");
  }

  @Test
  void aKnockThatIsDeclaredNormalIsLearnedAndNoLongerStopsTheRobot() {
    TrainingRequest request = request(KNOCK);

    Model model =
        train(request.declaringNormal(List.of(request.recordings().get(2).between(9, 12)))).model();

    assertThat(model.layout().scaling().ranges().get(2).radius()).isGreaterThan(100);
    assertThat(model.thresholds().review().outliers())
        .isNotEmpty()
        .allMatch(found -> found.treatment() == Treatment.DECLARED_NORMAL && found.risk() < 1);
    assertThat(model.thresholds().stop().guarantee()).doesNotContain("outlier");
  }

  @Test
  void whatAnAddedRunShowsThroughoutIsNoOutlier() {
    TrainingRequest loaded = request(row -> row % 150 > 140 ? 200 : 0);
    var added =
        new TrainingRequest(
            loaded.setup(),
            loaded.falseStopsPerHour(),
            loaded.recordings(),
            Set.of(loaded.recordings().get(2)),
            List.of());

    assertThat(prepare(loaded).leftOut()).isNotEmpty();
    assertThat(prepare(added).leftOut()).isEmpty();
    assertThat(prepare(added).folds().folds())
        .allMatch(fold -> fold.stream().anyMatch(run -> added.added().contains(run.recording())));
  }

  @Test
  void theOnlyHaltOfARobotIsLearnedThoughItStandsOut() {
    var random = new SplittableRandom(1);
    var text = new StringBuilder("time,speed,load\n");
    for (int row = 0; row < 6000; row++) {
      double speed = row / 200 == 17 ? 0 : 1 + 0.05 * Math.sin(0.05 * row);
      text.append(
          row / 50.0
              + ","
              + (speed + 0.005 * random.nextGaussian())
              + ","
              + random.nextGaussian()
              + "\n");
    }
    List<Recording> run = List.of(Pendulum.write(folder.resolve("halt.csv"), text.toString()));
    TrainingRequest request = TrainingRequest.of(Proposal.of(run).config(), run);
    Setup setup = request.setup();

    assertThat(OutlierScreen.find(NormalRuns.read(run, setup.inputs(), setup.windowSpec()), setup))
        .isNotEmpty();
    PreparedRuns prepared = prepare(request);
    assertThat(Standstill.isMissingFrom(prepared.folds().all(), prepared.layout())).isFalse();
  }

  @Test
  void aCopyWithOtherTimesCountsOnceAndCannotCalibrate() throws IOException {
    Recording original = TrainedPendulum.RUNS.get(0);
    var text = new StringBuilder();
    for (String line : Files.readAllLines(original.path())) {
      String[] cells = line.split(",", 2);
      text.append(
              text.isEmpty() ? line : (Double.parseDouble(cells[0]) + 1000.007) + "," + cells[1])
          .append('\n');
    }
    Recording shifted = Pendulum.write(folder.resolve("shifted.csv"), text.toString());
    FeatureLayout layout = TrainedPendulum.MODEL.layout();
    List<Recording> given = List.of(original, shifted, TrainedPendulum.RUNS.get(1), original);

    assertThat(NormalRuns.read(given, layout.inputs(), layout.windowSpec()))
        .map(Series::recording)
        .containsExactly(original, given.get(2));
    assertThatThrownBy(
            () ->
                new CalibrationPipeline(OptionalDouble.empty(), Device.CPU)
                    .run(new ModelFolder(TrainedPendulum.FOLDER), List.of(shifted)))
        .hasMessageContaining("trained on a copy");
  }
}
