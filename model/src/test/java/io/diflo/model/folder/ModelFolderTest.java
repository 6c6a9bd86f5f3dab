package io.diflo.model.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.diflo.calibration.Calibration;
import io.diflo.calibration.CrossCheck;
import io.diflo.model.Pendulum;
import io.diflo.model.TrainedPendulum;
import io.diflo.model.device.Device;
import io.diflo.model.flow.Matrix;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.window.ChannelNorms;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.WindowSpec;
import io.diflo.msgs.error.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tensorflow.Result;
import org.tensorflow.SavedModelBundle;
import org.tensorflow.ndarray.StdArrays;
import org.tensorflow.types.TFloat32;

class ModelFolderTest {
  private static final List<String> FILES =
      List.of("saved_model.pb", "model.json", "calibration.json");

  private final Model model = TrainedPendulum.MODEL;

  @TempDir Path folder;

  private ModelFolder copy() {
    ModelFolder copy = new ModelFolder(folder);
    copy.write(model.field(), model.thresholds(), false);
    return copy;
  }

  @Test
  void isASavedModelThatTensorFlowLoadsByItself() {
    Thresholds.Probe probe = model.thresholds().probes().get(3);
    try (var bundle =
            SavedModelBundle.loader(TrainedPendulum.FOLDER.toString())
                .withTags("serve")
                .withConfigProto(Device.CPU.forSolving())
                .load();
        var input = TFloat32.tensorOf(StdArrays.ndCopyOf(new float[][] {probe.condition()}));
        Result result = bundle.call(Map.of("condition", input))) {
      assertThat((double) Matrix.values(result.get("s_dot").orElseThrow())[0])
          .isCloseTo(probe.score(), withinPercentage(0.1));
      assertThat(result.get("target").orElseThrow().shape().asArray()).containsExactly(1, 30);
    }
  }

  @Test
  void refusesEveryFlippedCutOrMissingFileByName() throws IOException {
    ModelFolder copy = copy();
    var random = new SplittableRandom(1);
    for (String name : FILES) {
      Path file = folder.resolve(name);
      byte[] whole = Files.readAllBytes(file);
      for (int i = 0; i < 20; i++) {
        byte[] flipped = whole.clone();
        flipped[random.nextInt(whole.length)] ^= (byte) (1 << random.nextInt(8));
        Files.write(file, i < 4 ? Arrays.copyOf(whole, whole.length * i / 4) : flipped);
        assertThatThrownBy(copy::read)
            .isInstanceOf(BadInputException.class)
            .hasMessageContaining(name);
      }
      Files.delete(file);
      assertThatThrownBy(copy::read).hasMessageEndingWith("it has no " + name);
      Files.write(file, whole);
    }
    assertThat(copy.read().id()).isEqualTo(model.id());
  }

  @Test
  void aCalibrationIsNotSavedForAModelThatWasReplacedMeanwhile() {
    ModelFolder copy = copy();
    ModelFolder.Recalibration begun = copy.beginRecalibration();
    Model newer = copy.write(model.field().from(TrainingData.UNKNOWN), model.thresholds(), true);

    assertThatThrownBy(() -> begun.commit(model.thresholds())).hasMessageContaining("was replaced");
    assertThat(copy.read().id()).isEqualTo(newer.id());
  }

  @Test
  void refusesTheCalibrationOfAnotherModel(@TempDir Path other) throws IOException {
    ModelFolder copy = copy();
    Pendulum.train(Pendulum.logs(other), other.resolve("model"), 20, 2, Device.CPU);
    Files.write(
        folder.resolve("calibration.json"),
        Files.readAllBytes(other.resolve("model/calibration.json")));
    assertThatThrownBy(copy::read).hasMessageContaining("belongs to another model");
  }

  @Test
  void refusesADeviceWhoseArithmeticGivesOtherScores() {
    assertRefused(p -> new Thresholds.Probe(p.condition(), 1.05 * p.score(), p.residuals()));
  }

  @Test
  void refusesADeviceWhoseArithmeticGivesOtherResiduals() {
    assertRefused(
        p -> {
          float[] residuals = p.residuals().clone();
          residuals[residuals.length - 1] += 0.1f;
          return new Thresholds.Probe(p.condition(), p.score(), residuals);
        });
  }

  private void assertRefused(UnaryOperator<Thresholds.Probe> shift) {
    Thresholds real = model.thresholds();
    List<Thresholds.Probe> shifted = real.probes().stream().map(shift).toList();
    var moved =
        new Model(
            model.id(),
            model.field(),
            new Thresholds(
                real.stop(),
                real.calibratedOn(),
                shifted,
                real.scores(),
                real.review(),
                real.bands()));
    assertThatThrownBy(() -> moved.load(Device.CPU)).hasMessageContaining("calibrate it here");
  }

  @Test
  void replacesAModelOnlyWhenAskedAndOtherFilesNever() throws IOException {
    ModelFolder copy = copy();
    assertThatThrownBy(() -> copy.write(model.field(), model.thresholds(), false))
        .hasMessageContaining("--force");
    assertThat(copy.write(model.field(), model.thresholds(), true).id()).isEqualTo(model.id());
    Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
    assertThatThrownBy(() -> copy.write(model.field(), model.thresholds(), true))
        .hasMessageContaining("notes.txt");
    assertThat(notes).hasContent("mine");
  }

  @Test
  void asksForAnUpgradeWhenTheFormatIsNewer() throws IOException {
    ModelFolder copy = copy();
    Files.writeString(folder.resolve("model.json"), "{\"format\": 99}");
    assertThatThrownBy(copy::read).hasMessageContaining("has format 99");
  }

  @Test
  void format2KeepsAllThatWasWritten() {
    Thresholds real = model.thresholds();
    var stop =
        new Calibration(
            real.stop().thresholds(),
            real.stop().bound(),
            Optional.of(new CrossCheck(7, List.of("odd"), 2)));
    var place = new DataReview.Place("run", 1, 2, Optional.of("angle"));
    var review =
        new DataReview(
            real.review().setBy(),
            Stream.of(DataReview.Treatment.values())
                .map(t -> new DataReview.Finding(place, 3, t, 4))
                .toList());
    var thresholds =
        new Thresholds(
            stop, real.calibratedOn(), real.probes(), real.scores(), review, real.bands());
    var data =
        new TrainingData(
            List.of(new TrainingData.Source("a", "/a", "cd", true)),
            real.calibratedOn(),
            List.of("ef"),
            OptionalDouble.of(9));
    var norms =
        List.of(
            new ChannelNorms(1, OptionalInt.of(2), 3),
            new ChannelNorms(4, OptionalInt.empty(), 5),
            new ChannelNorms(6, OptionalInt.of(7), 8));
    var layout =
        new FeatureLayout(
            model.layout().inputs(), WindowSpec.of(100, 0.3, 1), model.layout().scaling(), norms);
    var provenance =
        new Provenance(Recipe.of(77), 5, real.calibratedOn(), List.of("ab"), List.of(), data);

    Model read =
        new ModelFolder(folder)
            .write(
                new TrainedField(
                    layout, model.field().gaussian(), provenance, model.field().graph()),
                thresholds,
                false);

    assertThat(folder.resolve("model.json")).content().contains("\"format\" : 2");
    assertThat(read.layout().windowSpec()).isEqualTo(layout.windowSpec());
    assertThat(read.layout().norms()).isEqualTo(norms);
    assertThat(read.field().provenance()).isEqualTo(provenance);
    assertThat(read.field().graph()).isEqualTo(model.field().graph());
    assertThat(read.thresholds()).usingRecursiveComparison().isEqualTo(thresholds);
  }
}
