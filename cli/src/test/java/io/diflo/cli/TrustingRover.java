package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;

import io.diflo.calibration.Threshold;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.folder.Thresholds;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** A model of the simulated rover, for tests of all but its judgement. It never extrapolates. */
final class TrustingRover {
  private static final double HUGE = 1e9;

  static final Path FOLDER =
      Path.of("target", "rover-" + UUID.randomUUID(), "model").toAbsolutePath();
  static final Model MODEL = train();

  private TrustingRover() {}

  private static Model train() {
    Path bag = FOLDER.resolveSibling("run");
    diflo("sim", "rover", "--seconds", 60, "--out", bag).succeeded();
    diflo("train", "--steps", 20, "--out", FOLDER, bag).succeeded();
    return withHugeMargin(FOLDER);
  }

  static Model withHugeMargin(Path model) {
    ModelFolder folder = new ModelFolder(model);
    Thresholds set = folder.read().thresholds();
    return folder
        .beginRecalibration()
        .commit(
            set.with(
                set.stop()
                    .with(set.stop().thresholds().stream().map(TrustingRover::raised).toList())));
  }

  private static Threshold raised(Threshold old) {
    List<Double> limits = old.limits().stream().map(limit -> limit * HUGE).toList();
    return new Threshold(old.statistic(), old.baseline(), limits, old.margin() * HUGE);
  }
}
