package io.diflo.bench.command;

import io.diflo.bench.Result;
import io.diflo.bench.robots.RobotsBench;
import io.diflo.bench.robots.Stage;
import io.diflo.console.DeviceOption;
import io.diflo.console.Machine;
import io.diflo.console.MsgPathOption;
import io.diflo.console.PrintingCommand;
import io.diflo.console.StepsOption;
import io.diflo.console.Text;
import io.diflo.model.config.RobotConfig;
import io.diflo.model.config.RobotYaml;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.table.TableOptions;
import io.diflo.sim.Robot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "robots",
    description = {
      "Compares diflo with classical detectors on recorded and simulated robots.",
      "A set of recordings is a folder with normal/, tune/, test/ and a runs.csv of"
          + " file,fault,onset_s."
    },
    footer = "%nExample:%n  diflo bench robots --data my_robot --sim none")
final class RobotsCommand extends PrintingCommand {
  /** Which simulated robots join in. */
  enum Simulated {
    ALL(Robot.ROVER, Robot.ARM),
    ROVER(Robot.ROVER),
    ARM(Robot.ARM),
    NONE;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Robot> robots;

    Simulated(Robot... robots) {
      this.robots = List.of(robots);
    }
  }

  @Option(names = "--data", paramLabel = "DIR", description = "A set, or a folder of sets.")
  private Optional<Path> data;

  @Option(
      names = "--normal",
      paramLabel = "RECORDING",
      arity = "1..*",
      description =
          "One robot's recordings without faults, for prediction and false stops. One or two are"
              + " cut into fifths.")
  private List<String> normal = new ArrayList<>();

  @Option(
      names = "--config",
      paramLabel = "robot.yaml",
      description = "The set's channels and rate. Default: what 'diflo init' prints.")
  private Optional<Path> config;

  @Option(names = "--sim", paramLabel = "all|rover|arm|none", description = "Default: all.")
  private Simulated simulated = Simulated.ALL;

  @Option(
      names = "--stage",
      paramLabel = "tune|test",
      description = "Which faulty runs to use. Choose settings on tune alone. Default: test.")
  private Stage stage = Stage.TEST;

  @Option(names = "--seeds", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private int seeds = 3;

  @Option(
      names = "--hours",
      paramLabel = "H",
      description = "Further hours of each healthy simulated robot. Default: ${DEFAULT-VALUE}.")
  private double hours = 20;

  @Option(
      names = "--cache",
      paramLabel = "DIR",
      description =
          "Keep trained fields here, and reuse them while the data, settings and code are the same.")
  private Optional<Path> cache;

  @Option(names = "--no-baselines", description = "Leave out the other detectors.")
  private boolean withoutBaselines;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Mixin private MsgPathOption msgPath;
  @Mixin private StepsOption steps;
  @Mixin private DeviceOption device;

  @Override
  public Integer call() {
    if (seeds < 1 || !(hours >= 0 && Double.isFinite(hours))) {
      throw new BadInputException("--seeds must be at least 1, and --hours at least 0");
    }
    List<Path> sets = data.map(RobotsBench::setsIn).orElse(List.of());
    if (sets.isEmpty() && normal.isEmpty() && simulated.robots.isEmpty()) {
      throw new BadInputException(
          "nothing to measure: give --data or --normal, or a robot to --sim");
    }
    if (config.isPresent() && sets.size() + Math.min(1, normal.size()) != 1) {
      throw new BadInputException(
          "--config is for one robot: give --data the folder of one set, or --normal");
    }
    Optional<RobotConfig> given = config.map(RobotYaml::read);
    RobotsBench bench =
        new RobotsBench(
            stage, steps.recipe(), seeds, hours, !withoutBaselines, device.get(), cache);
    List<Result> results = new ArrayList<>();
    sets.forEach(set -> results.addAll(shown(bench.recorded(set, given, msgPath.types()))));
    if (sets.size() > 1) {
      results.addAll(shown(RobotsBench.summary(results)));
    }
    if (!normal.isEmpty()) {
      TableOptions tables = given.map(RobotConfig::tables).orElse(TableOptions.NONE);
      List<Recording> recordings =
          normal.stream()
              .flatMap(spec -> Recording.find(spec, msgPath.types(), tables).stream())
              .toList();
      results.addAll(shown(bench.normal(recordings, given)));
    }
    simulated.robots.forEach(robot -> results.addAll(shown(bench.simulated(robot))));
    print(json ? Text.json(new BenchResults(Machine.describe(), results)) : Machine.describe());
    return 0;
  }

  /** A set takes minutes, so its tables come as soon as it is done. */
  private List<Result> shown(List<Result> results) {
    if (!json) {
      print(ResultTables.of(results) + "\n");
    }
    return results;
  }
}
