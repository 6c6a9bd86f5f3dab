package io.diflo.model;

import io.diflo.model.config.Proposal;
import io.diflo.model.device.Device;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.pipeline.TrainingPipeline;
import io.diflo.msgs.recording.Recording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Logs of a swinging pendulum, whose torque follows from its angle. */
public final class Pendulum {
  private Pendulum() {}

  /** Writes {@code seconds} at 50 Hz to {@code run<seed>.csv}. */
  public static Recording log(Path folder, int seed, double seconds) {
    return log(folder, seed, seconds, row -> 0);
  }

  /** The same, with an error in the torque of each row. */
  public static Recording log(Path folder, int seed, double seconds, IntToDoubleFunction error) {
    var random = new SplittableRandom(seed);
    double phase = random.nextDouble(6);
    StringBuilder text = new StringBuilder("time,angle,speed,torque\n");
    for (int i = 0; i < seconds * 50; i++) {
      double angle = Math.sin(phase + 0.06 * i);
      text.append(
          String.format(
              Locale.ROOT,
              "%.2f,%.4f,%.4f,%.4f%n",
              i / 50.0,
              angle + 0.01 * random.nextGaussian(),
              3 * Math.cos(phase + 0.06 * i) + 0.03 * random.nextGaussian(),
              -9 * angle + 0.09 * random.nextGaussian() + error.applyAsDouble(i)));
    }
    return write(folder.resolve("run" + seed + ".csv"), text.toString());
  }

  public static Recording write(Path file, String csv) {
    try {
      return Recording.open(Files.writeString(file, csv));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Three runs of 20 s. */
  public static List<Recording> logs(Path folder) {
    return IntStream.rangeClosed(1, 3).mapToObj(seed -> log(folder, seed, 20)).toList();
  }

  public static Model train(List<Recording> runs, Path out, int steps, long seed, Device device) {
    return new TrainingPipeline(Recipe.of(steps), seed, device)
        .run(Proposal.of(runs).config(), runs, new ModelFolder(out), false);
  }
}
