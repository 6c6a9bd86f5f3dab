package io.diflo.bench.robots;

import io.diflo.bench.Scratch;
import io.diflo.model.signal.Nanos;
import io.diflo.msgs.recording.Recording;
import io.diflo.sim.Fault;
import io.diflo.sim.Recorder;
import io.diflo.sim.Robot;
import io.diflo.sim.Simulation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Records sets of simulated runs. The two stages share no seed, not even for normal runs. */
final class SimulatedSets {
  /** Two are held out, which leaves ten minutes to train and calibrate on. */
  private static final int NORMAL_RUNS = 7;

  private static final int NORMAL_SECONDS = 120;
  private static final int FURTHER_SECONDS = 1200;
  private static final int FURTHER_SEEDS = 10_000;
  private static final int RUNS_PER_FAULT = 8;
  private static final int EARLIEST_ONSET_SECONDS = 10;
  private static final int FAULTY_SECONDS = 20;
  private static final double MOVING_SPEED = 0.3;
  private static final long START_NANOS = 1_700_000_000_000_000_000L;
  private static final Set<Fault.Kind> SENSOR_FAULTS =
      Set.of(Fault.Kind.SENSOR_BIAS, Fault.Kind.SENSOR_DRIFT, Fault.Kind.SENSOR_FREEZE);

  private final Robot robot;
  private final Path folder;
  private long nextSeed;

  private SimulatedSets(Robot robot, Stage stage, Path folder) {
    this.robot = robot;
    this.folder = folder;
    nextSeed = firstSeed(stage);
  }

  static String nameOf(Robot robot) {
    return robot.name().toLowerCase(Locale.ROOT);
  }

  /** Each kind of mechanical fault eight times, and each kind of sensor fault on every channel. */
  static RobotSet record(Robot robot, Stage stage, Path folder) {
    return new SimulatedSets(robot, stage, folder).record();
  }

  /** What {@code measure} makes of healthy runs that are in no set, each deleted after its turn. */
  static <T> List<T> furtherRuns(
      Robot robot, Stage stage, double hours, Function<Trial, T> measure) {
    long firstSeed = firstSeed(stage) + FURTHER_SEEDS;
    int runs = (int) Math.ceil(hours * 3600 / FURTHER_SECONDS);
    return IntStream.range(0, runs)
        .parallel()
        .mapToObj(
            run -> {
              try (Scratch scratch = Scratch.create()) {
                Simulation healthy = robot.start(firstSeed + run, START_NANOS);
                Path folder = scratch.folder().resolve("run");
                Recording bag = Recorder.record(healthy, hours * 3600 / runs, folder);
                return measure.apply(Trial.normal(bag));
              }
            })
        .toList();
  }

  private static long firstSeed(Stage stage) {
    return stage == Stage.TUNE ? 100_000 : 200_000;
  }

  private RobotSet record() {
    List<Recording> normal = new ArrayList<>();
    for (int i = 0; i < NORMAL_RUNS; i++) {
      long seed = nextSeed++;
      normal.add(Recorder.record(robot.start(seed, START_NANOS), NORMAL_SECONDS, bag(seed)));
    }
    List<Trial> faulty = new ArrayList<>();
    for (Fault.Kind kind : robot.kinds()) {
      if (SENSOR_FAULTS.contains(kind)) {
        robot.sensorChannels().stream()
            // Wheel angles are no channel, so nothing could notice a fault in them.
            .filter(channel -> !(channel.contains("position[") && channel.contains("wheel")))
            .forEach(channel -> faulty.add(faultyRun(kind, Optional.of(channel))));
      } else {
        for (int i = 0; i < RUNS_PER_FAULT; i++) {
          faulty.add(faultyRun(kind, Optional.empty()));
        }
      }
    }
    return RobotSet.read(nameOf(robot), normal, faulty, Optional.of(robot), Optional.empty());
  }

  /** The fault begins while the robot moves, since most faults do not show at rest. */
  private Trial faultyRun(Fault.Kind kind, Optional<String> channel) {
    long seed = nextSeed++;
    Simulation healthy = robot.start(seed, START_NANOS);
    while (healthy.nowNanos() - START_NANOS < Nanos.of(EARLIEST_ONSET_SECONDS)
        || healthy.speed() < MOVING_SPEED) {
      healthy.step();
    }
    double onset = Nanos.toSeconds(healthy.nowNanos() - START_NANOS);
    Simulation faulty = robot.start(seed, START_NANOS, new Fault(kind, onset, 1, channel));
    Recording bag = Recorder.record(faulty, onset + FAULTY_SECONDS, bag(seed));
    double onsetInBag = Nanos.toSeconds(healthy.nowNanos() - bag.startNanos());
    return new Trial(bag, kind.name().toLowerCase(Locale.ROOT), onsetInBag, channel);
  }

  private Path bag(long seed) {
    return folder.resolve(nameOf(robot) + "_" + seed);
  }
}
