package io.diflo.node;

import io.diflo.model.config.Proposal;
import io.diflo.model.device.Device;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.pipeline.TrainingPipeline;
import io.diflo.msgs.recording.Recording;
import io.diflo.sim.Recorder;
import io.diflo.sim.Robot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** A real model of the simulated rover, trained briefly and once for all tests of this module. */
public final class TrainedRover {
  public static final long START_NANOS = 1_700_000_000_000_000_000L;
  public static final Path FOLDER = newFolder().resolve("model");
  public static final Model MODEL = train();
  public static final Forecaster FIELD = MODEL.load(Device.CPU);

  private TrainedRover() {}

  private static Model train() {
    List<Recording> runs =
        IntStream.rangeClosed(1, 6)
            .mapToObj(
                seed ->
                    Recorder.record(
                        Robot.ROVER.start(seed, START_NANOS),
                        90,
                        FOLDER.resolveSibling("run" + seed)))
            .toList();
    return new TrainingPipeline(Recipe.of(1000), 1, Device.CPU)
        .run(Proposal.of(runs).config(), runs, new ModelFolder(FOLDER), false);
  }

  private static Path newFolder() {
    try {
      return Files.createTempDirectory(Path.of("target").toAbsolutePath(), "rover");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
