package io.diflo.node.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import io.diflo.model.device.Device;
import io.diflo.model.evaluation.BiasCheck;
import io.diflo.model.evaluation.Sensitivity;
import io.diflo.model.folder.Model;
import io.diflo.model.signal.Series;
import io.diflo.model.window.FeatureLayout;
import io.diflo.msgs.recording.Recording;
import io.diflo.node.TrainedRover;
import io.diflo.node.output.PathError;
import io.diflo.node.replay.Replay;
import io.diflo.sim.Fault;
import io.diflo.sim.Recorder;
import io.diflo.sim.Robot;
import io.diflo.sim.Simulation;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the sizes that injection finds against the simulator's own sensor faults. */
class SimulatorAgreementTest {
  private static final Model MODEL = TrainedRover.MODEL;
  private static final int RUNS = 6;
  private static final double ONSET_SECONDS = 16;
  private static final double TRIAL_SECONDS = 10;

  @TempDir static Path folder;
  private static List<Sensitivity> found;

  @BeforeAll
  static void inject() {
    FeatureLayout layout = MODEL.layout();
    List<Series> runs =
        IntStream.range(0, RUNS)
            .mapToObj(run -> record(Robot.ROVER.start(100 + run, TrainedRover.START_NANOS), 40))
            .map(bag -> Series.of(bag, layout.inputs(), layout.windowSpec().periodNanos()))
            .toList();
    found = BiasCheck.of(MODEL.field(), MODEL.thresholds().stop(), runs, Device.CPU).biases();
  }

  @Test
  void thePredictedPathBeatsConstantTwistWhereTheRoverManoeuvres() {
    List<Recording> run = List.of(record(Robot.ROVER.start(300, TrainedRover.START_NANOS), 120));

    PathError.Errors errors = Evaluation.pathErrors(MODEL, TrainedRover.FIELD, run).orElseThrow();

    assertThat(errors.constantTwist().medianMetres())
        .as("it mostly holds its twist")
        .isLessThan(0.05);
    assertThat(errors.model().p95Metres()).isBetween(0.05, errors.constantTwist().p95Metres());
  }

  /** The second column is the error that the simulator gives that channel at size 1. */
  @ParameterizedTest
  @CsvSource({"/imu/angular_velocity.z, 0.15", "/joint_states/effort[left_wheel], 0.5"})
  void aBiasOfTheStatedSizeIsCaughtAndAFarSmallerOneIsNot(String channel, double unit) {
    double size =
        found.stream()
            .filter(s -> s.channel().equals(channel))
            .findAny()
            .orElseThrow()
            .caught()
            .orElseThrow()
            .size();

    assertThat(stoppedRuns(channel, size / unit)).isGreaterThanOrEqualTo(RUNS - 2);
    assertThat(stoppedRuns(channel, size / unit / 4)).isLessThanOrEqualTo(2);
  }

  private static long stoppedRuns(String channel, double size) {
    var fault = new Fault(Fault.Kind.SENSOR_BIAS, ONSET_SECONDS, size, Optional.of(channel));
    return IntStream.range(0, RUNS)
        .mapToObj(
            run ->
                record(
                    Robot.ROVER.start(200 + run, TrainedRover.START_NANOS, fault),
                    ONSET_SECONDS + TRIAL_SECONDS))
        .filter(bag -> !Replay.run(MODEL, TrainedRover.FIELD, bag, tick -> {}).stops().isEmpty())
        .count();
  }

  private static Recording record(Simulation simulation, double seconds) {
    return Recorder.record(simulation, seconds, folder.resolve(UUID.randomUUID().toString()));
  }
}
