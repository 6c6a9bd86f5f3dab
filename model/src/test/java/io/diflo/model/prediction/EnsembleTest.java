package io.diflo.model.prediction;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.model.Pendulum;
import io.diflo.model.device.Device;
import io.diflo.model.distribution.Distribution;
import io.diflo.model.distribution.FlowSamples;
import io.diflo.model.flow.SolveSession;
import io.diflo.model.folder.Model;
import io.diflo.model.signal.Series;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.SpreadWindows;
import io.diflo.msgs.recording.Recording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EnsembleTest {
  private static final int RATE_HZ = 20;
  private static final double SPEED_PER_TICK = 0.02;

  @TempDir Path folder;

  /** At the end of the horizon, in scaled units. */
  private record Prediction(double error, double bandWidth) {}

  /** A speed that holds, and every few seconds ramps to another without warning. */
  private Recording drive(int seed) {
    var random = new SplittableRandom(seed);
    StringBuilder text = new StringBuilder("time,speed\n");
    double speed = 0;
    double goal = 0;
    for (int tick = 0; tick < 300 * RATE_HZ; tick++) {
      goal = random.nextInt(8 * RATE_HZ) == 0 ? random.nextDouble(-1, 1) : goal;
      speed += Math.max(-SPEED_PER_TICK, Math.min(SPEED_PER_TICK, goal - speed));
      text.append((double) tick / RATE_HZ + "," + (speed + 1e-3 * random.nextGaussian()) + "\n");
    }
    return Pendulum.write(folder.resolve("drive" + seed + ".csv"), text.toString());
  }

  @Test
  void holdsASteadyCourseFollowsARampAndIsLessSureDuringIt() {
    List<Recording> runs = IntStream.range(0, 3).mapToObj(this::drive).toList();
    Model model = Pendulum.train(runs, folder.resolve("model"), 900, 1, Device.CPU);
    FeatureLayout layout = model.layout();
    Series unseen = Series.of(drive(3), layout.inputs(), layout.windowSpec().periodNanos());
    SpreadWindows windows = SpreadWindows.of(layout, List.of(unseen), 2000);

    List<Prediction> steady = new ArrayList<>();
    List<Prediction> ramping = new ArrayList<>();
    try (SolveSession field = model.load(Device.CPU)) {
      List<FlowSamples> sampled = new ArrayList<>();
      FlowSamples.forEach(field, windows.conditions(), (samples, i) -> sampled.add(samples));
      int newest = layout.fieldFeatures() - 1;
      int last = layout.targets() - 1;
      for (int i = 0; i < windows.size(); i++) {
        float[] condition = windows.conditions().get(i);
        Distribution bands = model.thresholds().bands().orElseThrow().of(sampled.get(i));
        double error = Math.abs(sampled.get(i).predicted()[last] - windows.targets().get(i)[last]);
        boolean isRamping =
            Math.abs(condition[newest] - condition[newest - 1]) > SPEED_PER_TICK / 2;
        (isRamping ? ramping : steady)
            .add(new Prediction(error, bands.high()[last] - bands.low()[last]));
      }
    }

    double wholeRamp = SPEED_PER_TICK * RATE_HZ;
    assertThat(median(steady, Prediction::error)).isLessThan(wholeRamp / 100);
    assertThat(median(ramping, Prediction::error)).isLessThan(wholeRamp / 2);
    assertThat(median(ramping, Prediction::bandWidth))
        .isGreaterThan(2 * median(steady, Prediction::bandWidth));
  }

  private static double median(List<Prediction> all, ToDoubleFunction<Prediction> value) {
    return all.stream().mapToDouble(value).sorted().toArray()[all.size() / 2];
  }
}
