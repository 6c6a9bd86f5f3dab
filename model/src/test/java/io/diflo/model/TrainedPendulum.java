package io.diflo.model;

import io.diflo.model.device.Device;
import io.diflo.model.folder.Model;
import io.diflo.model.signal.Series;
import io.diflo.model.window.FeatureLayout;
import io.diflo.model.window.History;
import io.diflo.model.window.Window;
import io.diflo.msgs.recording.Recording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A real model of the {@link Pendulum}, trained briefly and once for all tests of this module. */
public final class TrainedPendulum {
  public static final Path DATA = newFolder();
  public static final Path FOLDER = DATA.resolve("model");
  public static final List<Recording> RUNS = Pendulum.logs(DATA);
  public static final Model MODEL = Pendulum.train(RUNS, FOLDER, 600, 1, Device.CPU);

  private TrainedPendulum() {}

  /** The windows of {@code recording}, with no tick filtered out. */
  public static List<Window> windows(Recording recording) {
    FeatureLayout layout = MODEL.layout();
    History history = new History(layout);
    return Series.of(recording, layout.inputs(), layout.windowSpec().periodNanos()).ticks().stream()
        .flatMap(tick -> history.add(tick).stream())
        .toList();
  }

  private static Path newFolder() {
    try {
      return Files.createTempDirectory(Path.of("target").toAbsolutePath(), "pendulum");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
