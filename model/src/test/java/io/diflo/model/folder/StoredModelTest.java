package io.diflo.model.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.calibration.ScoreKind;
import io.diflo.calibration.Threshold;
import io.diflo.model.device.Device;
import io.diflo.model.pipeline.CalibrationPipeline;
import io.diflo.model.pipeline.NormalRuns;
import io.diflo.model.pipeline.ThresholdSetting;
import io.diflo.model.signal.Channel;
import io.diflo.model.window.FeatureLayout;
import io.diflo.msgs.recording.Recording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Folders that released versions wrote. They are never regenerated: a new format adds another. */
class StoredModelTest {
  @Test
  void format1OpensWholeAndScoresItsCalibrationRunAsItDidThen() {
    Path stored = Path.of("src/test/resources/stored/format-1");
    Model model = new ModelFolder(stored.resolve("model")).read();
    model.load(Device.CPU).close();
    FeatureLayout layout = model.layout();
    Recording run = Recording.open(stored.resolve("calibration.csv"));

    Thresholds again =
        new ThresholdSetting(OptionalDouble.empty(), Device.CPU)
            .of(model.field(), NormalRuns.read(List.of(run), layout.inputs(), layout.windowSpec()));

    assertThat(again.scores())
        .hasSize(238)
        .containsExactly(model.thresholds().scores(), within(1e-4));
    assertThat(layout.predictedChannels())
        .extracting(Channel::name)
        .containsExactly("sin(yaw)", "cos(yaw)", "speed");
    assertThat(model.field().provenance().trainedOn()).hasSize(2);
    assertThat(model.thresholds().stop().thresholds())
        .map(Threshold::margin)
        .containsExactly(4.0, 2.0);
  }

  @Test
  void aModelOfFormat1CanBeCalibratedAgainAndKeepsItsManifest(@TempDir Path copy)
      throws IOException {
    Path stored = Path.of("src/test/resources/stored/format-1");
    for (String name : List.of("saved_model.pb", "model.json", "calibration.json")) {
      Files.copy(stored.resolve("model").resolve(name), copy.resolve(name));
    }
    Model before = new ModelFolder(copy).read();

    Model after =
        new CalibrationPipeline(OptionalDouble.empty(), Device.CPU)
            .run(new ModelFolder(copy), List.of(Recording.open(stored.resolve("calibration.csv"))))
            .after()
            .model();

    after.load(Device.CPU).close();
    assertThat(after.id()).isNotEqualTo(before.id());
    assertThat(copy.resolve("model.json"))
        .hasSameBinaryContentAs(stored.resolve("model/model.json"));
    assertThat(after.thresholds().stop().crossCheck()).isPresent();
    assertThat(after.thresholds().stop().thresholds())
        .allMatch(t -> t.statistic().score() == ScoreKind.S_DOT);
    assertThat(after.thresholds().scores())
        .containsExactly(before.thresholds().scores(), within(1e-4));
    assertThat(new ModelFolder(copy).rollBack().id()).isEqualTo(before.id());
  }
}
