package io.diflo.node.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;

import io.diflo.model.flow.Forecaster;
import io.diflo.msgs.schema.Message;
import io.diflo.node.TrainedRover;
import io.diflo.node.output.Output;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BandsTest {
  @TempDir Path folder;

  @Test
  void predictsOnlyWhileSomebodyListensAndFromTheirFirstTick() {
    try (Rig rig = new Rig(folder).warmedUp()) {
      Forecaster field = mock(Forecaster.class, delegatesTo(TrainedRover.FIELD));
      rig.field = field;
      rig.listen(Output.RISK);
      rig.drive(0.1);
      verify(field, never()).forecast(any());

      rig.listen(Output.PREDICTION);
      rig.drive(0.1);

      assertThat(rig.heard("risk")).hasSize(10);
      assertThat(rig.heard("prediction")).hasSize(5);
    }
  }

  @Test
  void samplesOnlyWhileSomebodyListensAndOnceForAllWhoDo() {
    try (Rig rig = new Rig(folder).warmedUp()) {
      Forecaster field = mock(Forecaster.class, delegatesTo(TrainedRover.FIELD));
      rig.field = field;
      rig.listen(Output.PREDICTION);
      rig.drive(0.1);
      verify(field, never()).sample(any());

      Stream.of(Output.BANDS, Output.SAMPLES, Output.SAMPLED_PATHS, Output.PATH)
          .forEach(rig::listen);
      rig.drive(0.1);

      verify(field, times(5)).sample(any());
      Message bands = Rig.last(rig.heard("bands"));
      Message samples = Rig.last(rig.heard("samples"));
      int last = TrainedRover.MODEL.layout().targets() - 1;
      double value = bands.number("values[" + last + "]");
      assertThat(value).isEqualTo(Rig.last(rig.heard("prediction")).number("values[" + last + "]"));
      assertThat(value)
          .isStrictlyBetween(bands.number("low[" + last + "]"), bands.number("high[" + last + "]"));
      assertThat(samples.integer("count")).isEqualTo(16);
      assertThat(samples.number("values[" + (16 * (last + 1) - 1) + "]")).isFinite();
      Message markers = Rig.last(rig.heard("sampled_paths"));
      Message path = Rig.last(rig.heard("path"));
      assertThat(markers.text("markers[0].header.frame_id"))
          .isEqualTo(path.text("header.frame_id"));
      assertThat(markers.number("markers[0].points[20].x"))
          .as("the start of the second sample")
          .isEqualTo(path.number("poses[0].pose.position.x"));
    }
  }

  @Test
  void aStopWithholdsThePathsAndMarksTheBandsAsUntrusted() {
    try (Rig rig = new Rig(folder).warmedUp()) {
      Forecaster lost = mock(Forecaster.class, delegatesTo(TrainedRover.FIELD));
      doAnswer(delegatesTo(Fields.LOST)).when(lost).forecast(any());
      doAnswer(delegatesTo(Fields.LOST)).when(lost).scores(any());
      rig.field = lost;
      rig.driveUntil(rig::isStopped, 1);
      rig.listen(Output.BANDS);
      rig.listen(Output.SAMPLED_PATHS);

      rig.drive(0.1);

      assertThat(rig.heard("bands")).isNotEmpty().noneMatch(bands -> bands.bool("trusted"));
      assertThat(rig.heard("sampled_paths")).isEmpty();
    }
  }
}
