package io.diflo.model.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diflo.calibration.Calibration;
import io.diflo.calibration.Threshold;
import io.diflo.model.Pendulum;
import io.diflo.model.TrainedPendulum;
import io.diflo.model.device.Device;
import io.diflo.model.folder.Model;
import io.diflo.model.signal.Series;
import io.diflo.model.window.FeatureLayout;
import io.diflo.msgs.error.BadInputException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BiasCheckTest {
  private static final Model MODEL = TrainedPendulum.MODEL;

  @TempDir Path folder;

  private BiasCheck withLimitsTimes(double factor) {
    FeatureLayout layout = MODEL.layout();
    Series run =
        Series.of(Pendulum.log(folder, 9, 20), layout.inputs(), layout.windowSpec().periodNanos());
    Calibration stop = MODEL.thresholds().stop();
    List<Threshold> scaled =
        stop.thresholds().stream()
            .map(
                t ->
                    new Threshold(
                        t.statistic(),
                        t.baseline(),
                        t.limits().stream().map(limit -> limit * factor).toList(),
                        1))
            .toList();
    return BiasCheck.of(MODEL.field(), stop.with(scaled), List.of(run), Device.CPU);
  }

  @Test
  void aSoundModelSeesEveryChannelAndHigherLimitsSeeLess() {
    BiasCheck sound = withLimitsTimes(1.5);
    BiasCheck dull = withLimitsTimes(15);

    assertThat(sound.blindChannels()).isEmpty();
    sound.requireSight();
    for (int c = 0; c < 3; c++) {
      assertThat(sound.biases().get(c).shareOfRange())
          .isLessThan(0.2)
          .isLessThan(dull.biases().get(c).shareOfRange());
    }
  }

  @Test
  void aModelThatCatchesNothingIsRefused() {
    BiasCheck blind = withLimitsTimes(1e9);

    assertThat(blind.blindChannels()).containsExactly("angle", "speed", "torque");
    assertThatThrownBy(blind::requireSight)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("on 3 of 3 channels");
  }

  @Test
  void aModelThatStopsEverywhereGetsNoCreditForIt() {
    assertThat(withLimitsTimes(0.01).biases()).isEmpty();
  }
}
