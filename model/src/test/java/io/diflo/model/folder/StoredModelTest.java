package io.diflo.model.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.diflo.calibration.Margins;
import io.diflo.model.device.Device;
import io.diflo.model.pipeline.CalibrationPipeline;
import io.diflo.model.pipeline.NormalRuns;
import io.diflo.model.signal.Channel;
import io.diflo.model.window.FeatureLayout;
import io.diflo.msgs.recording.Recording;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders that released versions wrote. They are never regenerated: a new format adds another. */
class StoredModelTest {
  @ParameterizedTest
  @ValueSource(strings = "format-1")
  void opensWholeAndScoresItsCalibrationRunAsItDidThen(String format) {
    Path stored = Path.of("src/test/resources/stored", format);
    Model model = new ModelFolder(stored.resolve("model")).read();
    model.load(Device.CPU).close();
    FeatureLayout layout = model.layout();
    Recording run = Recording.open(stored.resolve("calibration.csv"));

    Thresholds again =
        new CalibrationPipeline(OptionalDouble.empty(), Device.CPU)
            .on(NormalRuns.read(List.of(run), layout.inputs(), layout.windowSpec()), model.field());

    assertThat(again.scores())
        .hasSize(238)
        .containsExactly(model.thresholds().scores(), within(1e-4));
    assertThat(layout.predictedChannels())
        .extracting(Channel::name)
        .containsExactly("sin(yaw)", "cos(yaw)", "speed");
    assertThat(model.field().provenance().trainedOn()).hasSize(2);
    assertThat(model.thresholds().stop().margins()).isEqualTo(new Margins(4, 2));
  }
}
