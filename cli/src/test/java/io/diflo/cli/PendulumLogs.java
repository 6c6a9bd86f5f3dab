package io.diflo.cli;

import static io.diflo.cli.Invocation.diflo;

import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;

/** CSV logs of a pendulum at 20 Hz, and a real model of it, trained briefly and once. */
final class PendulumLogs {
  /** The name of the column that faults strike. */
  static final String ANGLE = "</script><img src=x onerror='alert(1)'><!-- \"angle\"";

  static final double GROSS = 300;
  static final DoubleUnaryOperator HEALTHY = seconds -> 0;
  static final Path FOLDER = newFolder();
  static final Path NORMAL = noisyLog(FOLDER.resolve("normal.csv"), 150, HEALTHY);
  static final Path MODEL = FOLDER.resolve("model");

  static {
    diflo("train", "--steps", 100, "--out", MODEL, NORMAL).succeeded();
  }

  private PendulumLogs() {}

  /** Copies the model to a new folder, for a test that changes it. */
  static Path copyOfModel(Path folder) {
    Model model = new ModelFolder(MODEL).read();
    new ModelFolder(folder).write(model.field(), model.thresholds(), false);
    return folder;
  }

  /** {@code error} is added to the angle. Where it is NaN, the angle's cell is left empty. */
  static Path log(Path file, double seconds, DoubleUnaryOperator error) {
    // Quieter than the training data, so that no test hangs on where exactly a threshold lies.
    return log(file, seconds, 0.002, error);
  }

  /** The same, with as much noise as the training data. */
  static Path noisyLog(Path file, double seconds, DoubleUnaryOperator error) {
    return log(file, seconds, 0.02, error);
  }

  private static Path log(Path file, double seconds, double deviation, DoubleUnaryOperator error) {
    var noise = new Random(file.getFileName().toString().hashCode());
    var text = new StringBuilder("time,\"" + ANGLE.replace("\"", "\"\"") + "\",rate\n");
    for (int row = 0; row < seconds * 20; row++) {
      double t = row / 20.0;
      double angle = Math.sin(t) + deviation * noise.nextGaussian() + error.applyAsDouble(t);
      double rate = Math.cos(t) + deviation * noise.nextGaussian();
      text.append(
          String.format(Locale.ROOT, "%.2f,%s,%s\n", t, Double.isNaN(angle) ? "" : angle, rate));
    }
    try {
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static DoubleUnaryOperator between(double fromSeconds, double untilSeconds, double error) {
    return seconds -> seconds >= fromSeconds && seconds < untilSeconds ? error : 0;
  }

  private static Path newFolder() {
    try {
      return Files.createTempDirectory(Path.of("target").toAbsolutePath(), "pendulum");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
