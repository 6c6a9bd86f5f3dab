package io.diflo.node;

import io.diflo.calibration.RiskMeter;
import io.diflo.calibration.ScoreKind;
import io.diflo.calibration.Threshold;
import io.diflo.model.config.Proposal;
import io.diflo.model.device.Device;
import io.diflo.model.flow.Forecast;
import io.diflo.model.flow.Forecaster;
import io.diflo.model.flow.Residuals;
import io.diflo.model.folder.Model;
import io.diflo.model.folder.ModelFolder;
import io.diflo.model.folder.Provenance;
import io.diflo.model.folder.Thresholds;
import io.diflo.model.folder.TrainedField;
import io.diflo.model.horizon.Recipe;
import io.diflo.model.pipeline.TrainingPipeline;
import io.diflo.msgs.recording.BagWriter;
import io.diflo.msgs.recording.Recording;
import io.diflo.sim.Robot;
import io.diflo.sim.Simulation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A real model of the simulated rover, trained briefly and once for all tests of this module. */
public final class TrainedRover {
  public static final long START_NANOS = 1_700_000_000_000_000_000L;
  public static final Path FOLDER = newFolder().resolve("model");
  public static final Model MODEL = train();
  public static final Forecaster FIELD = MODEL.load(Device.CPU);

  /** S_DOT's thresholds: the fast median's, and then the slow one's. */
  public static final List<Threshold> MEDIANS = MODEL.thresholds().stop().on(ScoreKind.S_DOT);

  public static final int FAST_TICKS = MEDIANS.get(0).statistic().ticks();

  /** How long sound input must last after a break until a reset may succeed. */
  public static final double RESET_WAIT_SECONDS =
      (MODEL.layout().windowSpec().historyTicks()
              + new RiskMeter(MODEL.thresholds().stop()).scoresToComplete())
          / MODEL.layout().windowSpec().rateHz();

  private static final int STEPS_PER_SECOND = 100;

  private TrainedRover() {}

  /** A forecast with this S_DOT, in which every channel is just as expected. */
  public static Forecast forecast(double score) {
    float[] residuals = new float[Residuals.SCORES.size() * MODEL.layout().channelCount()];
    float[] deviations = new float[residuals.length];
    Arrays.fill(deviations, 1);
    return new Forecast(
        new float[MODEL.layout().targets()], score, new Residuals(residuals, deviations));
  }

  /** The model as if it had no residuals, so that its blame takes further solves. */
  public static Model withoutResiduals() {
    TrainedField field = MODEL.field();
    Provenance made = field.provenance();
    var bare =
        new Provenance(
            made.recipe().withResiduals(Optional.empty()),
            made.seed(),
            made.trainedOn(),
            made.fingerprints(),
            made.curve(),
            made.data());
    Thresholds set = MODEL.thresholds();
    return new Model(
        MODEL.id(),
        new TrainedField(field.layout(), field.gaussian(), bare, field.graph()),
        set.with(set.stop().with(MEDIANS)));
  }

  /** The model with the same limits, and with caution at this share of them. */
  public static Model withCautionAt(double risk) {
    Thresholds set = MODEL.thresholds();
    List<Threshold> wider =
        set.stop().thresholds().stream()
            .map(t -> new Threshold(t.statistic(), t.baseline(), t.limits(), 1 / risk))
            .toList();
    return new Model(MODEL.id(), MODEL.field(), set.with(set.stop().with(wider)));
  }

  private static Model train() {
    List<Recording> runs = IntStream.rangeClosed(1, 6).mapToObj(TrainedRover::record).toList();
    return new TrainingPipeline(Recipe.of(1000), 1, Device.CPU)
        .run(Proposal.of(runs).config(), runs, new ModelFolder(FOLDER), false);
  }

  /** A third of each run is at half speed, which a model must know if caution is to slow it. */
  private static Recording record(int seed) {
    Path path = FOLDER.resolveSibling("run" + seed);
    Simulation rover = Robot.ROVER.start(seed, START_NANOS);
    try (BagWriter bag = BagWriter.create(path)) {
      double share = 1;
      for (int step = 0; step < 90 * STEPS_PER_SECOND; step++) {
        boolean slow = step / STEPS_PER_SECOND % 30 >= 20;
        share = Math.max(0.5, Math.min(1, share + (slow ? -0.5 : 0.5) / STEPS_PER_SECOND));
        rover.setSpeedShare(share);
        rover.step().forEach(bag::write);
      }
    }
    return Recording.open(path);
  }

  private static Path newFolder() {
    try {
      return Files.createTempDirectory(Path.of("target").toAbsolutePath(), "rover");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
