package io.diflo.cli;

import io.diflo.calibration.Threshold;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.folder.Thresholds;
import java.nio.file.Path;
import java.util.List;

/**
 * The model of {@link PendulumLogs}, with limits far above any healthy log and far below a gross
 * error. So no test hangs on where exactly a calibration puts them.
 */
final class LenientPendulum {
  static final Path MODEL = PendulumLogs.FOLDER.resolve("lenient");

  private static final double FACTOR = 30;

  static {
    Model model = new ModelFolder(PendulumLogs.MODEL).read();
    Thresholds set = model.thresholds();
    List<Threshold> raised = set.stop().thresholds().stream().map(LenientPendulum::raised).toList();
    Thresholds lenient = set.with(set.stop().with(raised));
    new ModelFolder(MODEL).write(model.field(), lenient, false);
  }

  private LenientPendulum() {}

  private static Threshold raised(Threshold old) {
    List<Double> limits = old.limits().stream().map(limit -> limit * FACTOR).toList();
    return new Threshold(old.statistic(), old.baseline(), limits, old.margin() * FACTOR);
  }
}
